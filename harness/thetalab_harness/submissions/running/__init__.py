"""Running other people's code in a process of its own, sandboxed or not."""
