"""A whole toolbox: its pairs of functions, its examples, and compare.toml."""
