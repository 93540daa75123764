"""Two versions of a user's document, from two files or two folders."""

import filecmp
import os
import stat
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from llm_decay.core.errors import UserError
from llm_decay.documents.records import PastLimit
from llm_decay.documents.versions import MOST_BYTES, Document, Version, check_encoding, decoded, paired

# Up to this many files, a folder is one document, whose unchanged files count as kept.
_MOST_FILES = 1000
_CHUNK = 2**20
LINK = "120000"


def _chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(_CHUNK), b"")


def read_file(path: Path, name: str, encoding: str, follows_links: bool = True) -> Version:
    """A link that is not followed, or that leads to no file, is compared by where it points."""
    try:
        if path.is_symlink() and not (follows_links and path.exists() and not path.is_dir()):
            return decoded(name, str(path), [os.fsencode(path.readlink())], "utf-8", LINK)
        mode = "100755" if path.stat().st_mode & stat.S_IXUSR else "100644"
        return decoded(name, str(path), _chunks(path), encoding, mode)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error


def _listing(folder: Path, warnings: list[str]) -> dict[str, Path]:
    def refuse(error: OSError) -> None:
        raise UserError(f"Cannot read {error.filename}: {error.strerror}.") from error

    if not folder.is_dir():
        return {folder.name: folder}
    found = {}
    for parent, folders, files in os.walk(folder, onerror=refuse):
        prefix = "" if parent == str(folder) else f"{Path(parent).relative_to(folder).as_posix()}/"
        if ".git" in folders:
            folders.remove(".git")
            warnings.append(f"{Path(parent, '.git')} is git's own folder, and is not compared.")
        for name in [*files, *(name for name in folders if Path(parent, name).is_symlink())]:
            if (path := Path(parent, name)).is_file() or path.is_symlink():
                found[prefix + name] = path
            else:
                warnings.append(f"{path} is not a regular file, and is not compared.")
    return dict(sorted(found.items()))


def _is_same(old: Path, new: Path) -> bool:
    try:
        return not (old.stat().st_mode ^ new.stat().st_mode) & stat.S_IXUSR and filecmp.cmp(old, new, shallow=False)
    except OSError:
        return False


def _folders(reference: Path, candidate: Path, encoding: str, changed_only: bool) -> Document:
    warnings: list[str] = []
    olds, news = _listing(reference, warnings), _listing(candidate, warnings)
    if not olds and not news:
        raise UserError(f"{reference} holds no file.")
    is_whole = not changed_only and max(len(olds), len(news)) <= _MOST_FILES
    filecmp.clear_cache()
    same = set() if is_whole else {name for name in olds.keys() & news.keys() if _is_same(olds[name], news[name])}
    if same and not changed_only:
        warnings.append(
            f"There are more than {_MOST_FILES:,} files, so the score leaves out the {len(same):,} unchanged ones."
        )
    before, after = (
        [read_file(path, name, encoding) for name, path in side.items() if name not in same] for side in (olds, news)
    )
    return Document(paired(before, after, is_one_document=is_whole), warnings=warnings)


def from_paths(
    reference: Path, candidate: Path, encoding: str = "utf-8", changed_only: bool = False, name: str = ""
) -> Document:
    """Two single files are versions of each other, whatever they are called. The null device stands for no file.

    `name` is what to call them, where they are temporary copies of one file among many.
    """
    check_encoding(encoding)
    if reference.is_dir() or candidate.is_dir():
        return _folders(reference, candidate, encoding, changed_only)
    paths = [None if str(path) == os.devnull else path for path in (reference, candidate)]
    if not any(paths):
        return Document([])
    for path in filter(None, [] if name else paths):
        if path.is_file() and path.stat().st_size > MOST_BYTES:
            raise PastLimit(f"{path} has more than {MOST_BYTES:,} bytes, which is the limit. Compare it in parts.")
    # A pipe has no name to go by.
    named = next((path for path in paths if path and path.is_file()), reference)
    old, new = (replace(read_file(path, name or named.name, encoding), mode="") if path else None for path in paths)
    if name:
        old, new = (side and replace(side, path=name) for side in (old, new))
    return Document([(old, new)], is_one_file=not name)
