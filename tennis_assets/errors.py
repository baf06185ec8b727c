"""The errors that users see as a message, without a traceback."""

import sqlite3


class UserError(Exception):
    """Something the user can put right. The message names the cause and, where there is one, the fix."""


def user_message(error: BaseException | None) -> str | None:
    """What to say if the cause, however wrapped, is the user's input or machine. None for a bug."""
    if error is None:
        return None
    if isinstance(error, UserError | OSError):
        return str(error)
    if isinstance(error, sqlite3.OperationalError):
        return f"A database in the home could not be used: {error}. Check that the disk has room."
    return user_message(error.__cause__)
