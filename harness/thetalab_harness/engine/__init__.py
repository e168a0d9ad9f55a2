"""Give the same inputs to a reference and to a candidate, and compare the outputs."""
