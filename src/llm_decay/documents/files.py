"""Reads a user's document as UTF-8 texts, for a relay: one file, or a folder of them."""

from pathlib import Path

from llm_decay.core.errors import UserError
from llm_decay.documents.records import MOST_CHARACTERS, Files, PastLimit

_MOST_FILES = 1000


def _text(path: Path, is_reference: bool) -> str:
    """Whatever a model left is a candidate, so one that is not text gets a score."""
    try:
        with path.open(encoding="utf-8-sig", errors="strict" if is_reference else "replace") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from error
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    if is_reference and "\0" in text:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.")
    if len(text) > MOST_CHARACTERS:
        raise PastLimit(
            f"{path} has more than {MOST_CHARACTERS:,} characters, which is the limit. Compare it in parts."
        )
    return text


def _folder(folder: Path, is_reference: bool) -> Files:
    """Hidden files and folders are left out."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    shown = sorted(name for name in names if not any(part.startswith(".") for part in name.parts))
    if len(shown) > _MOST_FILES:
        raise PastLimit(f"{folder} has more than {_MOST_FILES:,} files, which is the limit. Compare it in parts.")
    if is_reference and not shown:
        raise UserError(f"{folder} holds no file.")
    return {name.as_posix(): _text(folder / name, is_reference) for name in shown}


def read_document(path: Path) -> Files:
    return _folder(path, True) if path.is_dir() else {path.name: _text(path, True)}


def read_versions(reference: Path, candidate: Path) -> tuple[Files, Files]:
    """Two single files are versions of each other, whatever they are called."""
    before = read_document(reference)
    if candidate.is_dir():
        return before, _folder(candidate, False)
    return before, {candidate.name if reference.is_dir() else reference.name: _text(candidate, False)}
