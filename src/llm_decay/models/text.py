"""JSON can carry half of a surrogate pair, which no UTF-8 file or request can."""

import json
from contextlib import suppress
from typing import Any


def valid_unicode(value: Any) -> Any:
    """A text or a JSON value, with U+FFFD in the place of each lone surrogate."""
    if isinstance(value, str):
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, dict):
        return {valid_unicode(key): valid_unicode(part) for key, part in value.items()}
    return [valid_unicode(part) for part in value] if isinstance(value, list | tuple) else value


def valid_arguments(arguments: str) -> str:
    """A tool call's arguments are JSON within JSON, where a lone surrogate can also stand as an escape."""
    with suppress(ValueError, RecursionError):
        given = json.loads(arguments)
        if (valid := valid_unicode(given)) != given:
            return json.dumps(valid)
    return str(valid_unicode(arguments))
