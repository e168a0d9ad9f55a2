"""The three-way check: Octave, Python and the reference, on the same cases."""
