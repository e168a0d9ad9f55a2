"""A user's own pair: its inputs, and the known porting mistakes."""
