"""The engine's side of the page. `session.py` is its one way in."""
