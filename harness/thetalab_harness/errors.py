"""The one error that is the user's to fix, not the checked code's."""


class CannotRun(Exception):
    """A command cannot do its job. The message names the cause and the fix."""
