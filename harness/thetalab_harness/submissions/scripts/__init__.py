"""Judging a script by setting and reading its variables."""
