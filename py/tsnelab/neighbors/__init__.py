"""The data as points with distances, and the search for each point's nearest."""
