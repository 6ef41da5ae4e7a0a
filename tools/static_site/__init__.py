"""Builds the game table as a static site: `python start.py site FOLDER`."""
