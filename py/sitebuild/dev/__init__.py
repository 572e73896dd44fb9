"""`make dev`: serves the site, builds it again after each edit, and reloads the open pages."""
