"""Store the answers of an Octave reference, so that they can stand in for it."""
