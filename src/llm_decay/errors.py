"""The error that users can act on."""


class UserError(Exception):
    """A fault in the user's input or surroundings. The message names the cause and the remedy."""
