"""Find or install Octave, and run either twin where it can do no harm."""
