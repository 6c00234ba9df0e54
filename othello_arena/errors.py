"""Errors that are the user's to fix."""


class UserError(Exception):
    """Its message is one translated line that names the cause, shown without a traceback."""
