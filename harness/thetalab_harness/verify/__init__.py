"""The engine. It is handed a suite, and knows nothing of what the code is for."""
