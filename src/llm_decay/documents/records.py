"""The form that every format is read into."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from llm_decay.core.errors import UserError

# A file's name, and its text.
Files = dict[str, str]
Pairs = Iterable[tuple[str, Any]]

UNPARSED, COMMENT, LAYOUT = "unparsed", "comment", "layout"
MOST_CHARACTERS = 2_000_000
MOST_RECORDS = 200_000
DEEPEST = 100


class PastLimit(UserError):
    """The document is too large or too deeply nested to be scored."""


def check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise PastLimit(f"is nested more than {DEEPEST} levels deep")


@dataclass(frozen=True, slots=True)
class Record:
    """`key` names it, where its format gives it a name. `within` names the record or section that holds it."""

    kind: str
    key: str
    # In the file's order, which is not compared.
    fields: dict[str, str]
    within: str = ""
    content: tuple[Any, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "content", (self.kind, self.key, frozenset(self.fields.items())))

    def __hash__(self) -> int:
        return hash((self.content, self.within))


Reader = Callable[[str], Iterable[Record]]


class Namer:
    """Tells apart things of one name: a, a[2], a[3]."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def __call__(self, name: str) -> str:
        self._seen[name] += 1
        return name if self._seen[name] == 1 else self(f"{name}[{self._seen[name]}]")


def record(kind: str, key: str = "", fields: Mapping[str, Any] | Pairs = (), within: str = "") -> Record:
    """Fields that are None are left out. A field that is given twice is kept twice."""
    pairs, name = (fields.items(), str) if isinstance(fields, Mapping) else (fields, Namer())
    return Record(kind, key, {name(label): str(value) for label, value in pairs if value is not None}, within)


def layout(mark: str) -> Record:
    """A running number, a ruled line or a paragraph break: it must stay, but shifts when a record is lost."""
    return record(LAYOUT, mark)


def comment(text: str, within: str = "") -> Record:
    return record(COMMENT, "", {"text": squeeze(text)}, within)


def unparsed(text: str) -> list[Record]:
    return [record(UNPARSED, "", {"text": line}) for line in map(squeeze, text.split("\n")) if line]


def attempt(read: Reader, text: str, otherwise: Reader = unparsed) -> list[Record]:
    try:
        return list(islice(read(text), MOST_RECORDS + 1))
    except RecursionError as error:
        raise PastLimit("is nested more deeply than its format's parser allows") from error
    except (PastLimit, ImportError):
        raise
    # Each parser rejects a text in its own way, down to an IndexError.
    except Exception:
        return list(otherwise(text))


def pieces(text: str, start: str) -> list[str]:
    """The text, cut before every line that begins with `start`."""
    return [piece for piece in re.split(rf"^(?={start})", text, flags=re.MULTILINE) if piece.strip()]


def each(read: Reader, parts: Iterable[str]) -> Iterator[Record]:
    """A part that is rejected spoils no other."""
    for part in parts:
        if part.strip():
            yield from attempt(read, part)


def squeeze(text: str) -> str:
    return " ".join(text.split())


_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)\.\d+")
_NUMBERS = re.compile(r"[-\d.,\s]+")


def number(text: str) -> str:
    """1.50 is 1.5, and 110.0 is 110. Anything else stays as it is: 007 is a code."""
    return text.rstrip("0").rstrip(".") if _NUMBER.fullmatch(text) else text


def value(text: str) -> str:
    """A text with single spaces. If it is nothing but numbers, each is in its shortest form."""
    text = squeeze(text)
    return re.sub(r"[^\s,]+", lambda word: number(word[0]), text) if _NUMBERS.fullmatch(text) else text
