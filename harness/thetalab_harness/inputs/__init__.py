"""Where the arguments of a comparison come from, and how users declare them."""
