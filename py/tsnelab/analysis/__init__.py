"""Measures of a map that hold whichever method made it."""
