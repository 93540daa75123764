"""The error that users can act on, and the faults of a machine that count as such."""

import errno
import os

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
NO_ROOM = "The disk is full, or a quota is reached. Make room, and the same command carries on."


class UserError(Exception):
    """A fault in the user's input or surroundings. The message names the cause and the remedy."""


def explain(error: BaseException | None) -> str | None:
    """The cause and the remedy, unless the fault may be ours."""
    if error is None or isinstance(error, UserError):
        return str(error) if error else None
    # safetensors and torch raise errors of their own, with the system's words or with none.
    if any(words in str(error) for words in (*map(os.strerror, _NO_ROOM), "file write failed", "unexpected pos")):
        return f"{NO_ROOM} ({error})"
    if isinstance(error, OSError) and error.errno in (errno.EACCES, errno.EROFS, errno.ENOTDIR):
        return (
            f"Cannot use {error.filename}: {error.strerror}. Correct its permissions, or work in a folder that you can "
            "write to. LLM_DECAY_HOME moves the environments, and XDG_CACHE_HOME the caches."
        )
    return explain(error.__cause__ or error.__context__)
