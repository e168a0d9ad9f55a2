"""The harness behind the `thetalab` command."""
