"""Statements that are added to a copy of the user's code, to see what it does."""
