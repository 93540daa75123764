"""File names that come from a model or a dataset."""

import re


def is_safe(name: object) -> bool:
    """Whether it is a plain relative path, which cannot lead out of the folder that it is joined to."""
    return (
        isinstance(name, str)
        and name.isprintable()
        and len(name.encode()) <= 250
        and not re.search(r"\\|^[A-Za-z]:", name)
        and not {"", ".", ".."} & set(name.split("/"))
    )
