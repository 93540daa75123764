"""A job that came from store/ is finished, though its large or withheld files stayed on the machine that made them."""

import json
from pathlib import Path

from llm_decay.core.errors import UserError

# In the folder of each such job: DVC's hash of each file that was not stored, by name.
MARK = ".left-behind.json"


def is_from_store(folder: Path) -> bool:
    """Such a job stays finished where an input is made again here, though another processor gives it other bytes."""
    return (folder / MARK).is_file()


def left_behind(folder: Path) -> dict[str, str]:
    if not is_from_store(folder):
        return {}
    try:
        return {
            name: md5 for name, md5 in json.loads((folder / MARK).read_bytes()).items() if not (folder / name).exists()
        }
    except (AttributeError, ValueError) as error:
        raise UserError(f"{folder / MARK} is damaged. Delete its folder, and the same command restores it.") from error
