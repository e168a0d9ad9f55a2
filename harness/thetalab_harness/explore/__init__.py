"""The open questions, explored: risk, the ascent, densities, and their figures."""
