"""One version of one file, and which versions belong together."""

import codecs
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePosixPath

from llm_decay.core.errors import UserError

MOST_BYTES = 50_000_000
# A lost file is taken to be renamed if a new one has this share of its lines.
_SIMILAR = 0.5
# A line that more new files have says nothing about which one a lost file became.
_COMMON = 8


@dataclass(frozen=True)
class Version:
    # Within its folder or repository.
    name: str
    # As the user would name it.
    path: str
    text: str = field(repr=False)
    # Why it is not text, if it is not. `text` then has U+FFFD for the bytes at fault.
    problem: str = ""
    problem_line: int = 1
    # These are known only of a version that came as bytes.
    sha256: str = ""
    size: int = 0
    mode: str = ""


Pair = tuple[Version | None, Version | None]


@dataclass(frozen=True)
class Document:
    """The files that are to be compared."""

    pairs: list[Pair]
    # Whether it is one file that the user named, which is refused where one among many would be read more simply.
    is_one_file: bool = False
    warnings: list[str] = field(default_factory=list)


def check_encoding(encoding: str) -> None:
    try:
        b" ".decode(encoding, "replace")
    except (LookupError, UnicodeError) as error:
        raise UserError(f"There is no text encoding '{encoding}'. Try utf-8, utf-16, cp1252 or latin-1.") from error


def decoded(name: str, path: str, chunks: Iterable[bytes], encoding: str, mode: str = "") -> Version:
    """Past the limit of size, only the hash is kept."""
    digest, size, kept = hashlib.sha256(), 0, []
    for chunk in chunks:
        digest.update(chunk)
        size += len(chunk)
        kept += [chunk] if size <= MOST_BYTES else []
    if size > MOST_BYTES:
        return Version(name, path, "", f"has more than {MOST_BYTES:,} bytes", 1, digest.hexdigest(), size, mode)
    data = b"".join(kept)
    text = data.decode(encoding, "replace")
    try:
        line = text.count("\n", 0, text.index("\0")) + 1 if "\0" in data.decode(encoding) else 0
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    problem = f"is not {encoding.upper()} text" if line else ""
    if problem and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        problem += " (it starts with the byte-order mark of UTF-16)"
    return Version(name, path, text, problem, line, digest.hexdigest(), size, mode)


def paired(olds: Iterable[Version], news: Iterable[Version], is_one_document: bool) -> list[Pair]:
    """By name, then by content. In one document, a lost file also goes with the only new one that it could be."""
    before, after = ({version.name: version for version in side} for side in (olds, news))
    lost = [version for name, version in before.items() if name not in after]
    fresh = {name: after[name] for name in sorted(after.keys() - before.keys())}
    renamed = {old: fresh.pop(new) for old, new in _by_content(lost, list(fresh.values()))}
    lost = [version for version in lost if version.name not in renamed]
    for old in lost if is_one_document else []:
        is_only = len(lost) == len(fresh) == 1 and all(bool(new.problem) == bool(old.problem) for new in fresh.values())
        alike = [name for name in fresh if is_only or _ending(name) == _ending(old.name)]
        if len(alike) == 1:
            renamed[old.name] = fresh.pop(alike[0])
    kept: list[Pair] = [(old, after.get(name) or renamed.get(name)) for name, old in before.items()]
    return [*kept, *((None, new) for new in fresh.values())]


def _lines(version: Version) -> set[str]:
    return {version.sha256} if version.problem else set(filter(str.strip, version.text.splitlines()))


def _by_content(lost: list[Version], fresh: list[Version]) -> Iterator[tuple[str, str]]:
    holders: defaultdict[str, list[str]] = defaultdict(list)
    sizes = {}
    for new in fresh if lost else []:
        sizes[new.name] = len(lines := _lines(new))
        for line in lines:
            holders[line].append(new.name)
    likeness = []
    for old in lost if fresh else []:
        lines = _lines(old)
        shared = Counter(name for line in lines if len(holders[line]) <= _COMMON for name in holders[line])
        likeness += [(-count / max(len(lines), sizes[name]), old.name, name) for name, count in shared.items()]
    taken: set[str] = set()
    for share, old_name, new_name in sorted(likeness):
        if -share >= _SIMILAR and not taken & {old_name, new_name}:
            taken |= {old_name, new_name}
            yield old_name, new_name


@cache
def _ending(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
