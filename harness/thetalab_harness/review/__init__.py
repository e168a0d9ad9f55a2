"""The page on which an instructor reads a class's work and enters marks."""
