"""The form that every format is read into."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from llm_decay.core.errors import UserError

# A file's name, and its text.
Files = dict[str, str]
Pairs = Iterable[tuple[str, Any]]

UNPARSED, COMMENT, LAYOUT = "unparsed", "comment", "layout"
# A kind of record that counts only when it is renamed.
SECTION = "section name"
# Fields of a statement: its tokens, and a hash of the shape of its syntax tree.
CODE, TREE = "code", "tree"
# The field that marks a record whose lines no longer parse.
BROKEN = "syntax error"
MOST_CHARACTERS = 2_000_000
MOST_RECORDS = 200_000
DEEPEST = 100


class PastLimit(UserError):
    """The document is too large or too deeply nested to be scored."""


def check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise PastLimit(f"is nested more than {DEEPEST} levels deep")


@dataclass(slots=True, eq=False)
class Record:
    """`key` names it, where its format gives it a name. `within` names the record or section that holds it."""

    kind: str
    key: str
    # In the file's order, which is not compared.
    fields: dict[str, str]
    within: str = ""
    # Not compared: its first and last line, the line of its end tag, and why it does not parse.
    line: int = field(default=0, repr=False)
    last: int = field(default=0, repr=False)
    end_tag: int = field(default=0, repr=False)
    reason: str = field(default="", repr=False)
    content: tuple[Any, ...] = field(init=False, repr=False)
    _hash: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        names = sorted(self.fields)
        self.content = (self.kind, self.key, *names, *map(self.fields.get, names))
        self._hash = hash((self.content, self.within))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.content == other.content and self.within == other.within

    def at(self, line: int, last: int = 0) -> "Record":
        self.line, self.last = line, max(line, last)
        return self


Reader = Callable[[str], Iterable[Record]]


class Namer:
    """Tells apart things of one name: a, a[2], a[3]."""

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}

    def __call__(self, name: str) -> str:
        count = self._seen[name] = self._seen.get(name, 0) + 1
        return name if count == 1 else self(f"{name}[{count}]")


def record(kind: str, key: str = "", fields: Mapping[str, Any] | Pairs = (), within: str = "") -> Record:
    """Fields that are None are left out. A field that is given twice is kept twice."""
    pairs, name = (fields.items(), str) if isinstance(fields, Mapping) else (fields, Namer())
    return Record(kind, key, {name(label): str(value) for label, value in pairs if value is not None}, within)


def layout(mark: str) -> Record:
    """A running number, a ruled line or a paragraph break: it must stay, but shifts when a record is lost."""
    return Record(LAYOUT, mark, {})


def comment(text: str, within: str = "") -> Record:
    return Record(COMMENT, "", {"text": squeeze(text)}, within)


def unparsed(text: str) -> list[Record]:
    """Nothing says what white space means in these lines, so it is compared."""
    lines = enumerate(text.split("\n"), start=1)
    return [Record(UNPARSED, "", {"text": line.rstrip(" \t")}).at(at) for at, line in lines if line.strip(" \t")]


def fault(line: int, reason: str, text: str = "") -> Record:
    """A syntax error that is no line of its own, such as a bracket that is never closed."""
    return Record(UNPARSED, "", {"text": text or reason}, reason=reason).at(max(line, 1))


def attempt(read: Reader, text: str, otherwise: Reader = unparsed) -> list[Record]:
    try:
        return list(islice(read(text), MOST_RECORDS + 1))
    except RecursionError as error:
        raise PastLimit("is nested more deeply than its format's parser allows") from error
    except (PastLimit, ImportError):
        raise
    except SyntaxError as error:
        return _blamed(list(otherwise(text)), error.lineno or 1, error.msg)
    # Each parser rejects a text in its own way, down to an IndexError.
    except Exception:
        return list(otherwise(text))


def syntax_error(line: int, reason: str) -> SyntaxError:
    """What a reader raises when it knows where its text went wrong."""
    return SyntaxError(reason, ("", line, 0, ""))


def _blamed(records: list[Record], line: int, reason: str) -> list[Record]:
    rejected = [entry for entry in records if entry.kind == UNPARSED]
    if not rejected:
        return [*records, fault(line, reason)]
    for entry in rejected:
        entry.reason = ""
    min(rejected, key=lambda entry: abs(entry.line - line)).reason = reason
    return records


def pieces(text: str, start: str) -> list[str]:
    """The text, cut before every line that begins with `start`."""
    return [piece for piece in re.split(rf"^(?={start})", text, flags=re.MULTILINE) if piece.strip()]


def line_finder(text: str) -> Callable[[int], int]:
    """Gives the line of each offset in the text."""
    ends = [found.start() for found in re.finditer("\n", text)]
    return lambda offset: bisect_left(ends, offset) + 1


def located(parts: Iterable[str], text: str) -> Iterator[tuple[str, int]]:
    """Parts of a text, which come in its order, each with the line on which it starts."""
    done, line = 0, 1
    for part in parts:
        start = max(text.find(part, done), done)
        line += text.count("\n", done, start)
        yield part, line
        done, line = start + len(part), line + part.count("\n")


def placed(records: Iterable[Record], part: str, line: int = 1) -> Iterator[Record]:
    """Records that were read from a part that starts on `line`. One with no lines of its own gets the part's."""
    first = line + part.count("\n", 0, len(part) - len(part.lstrip()))
    last = line + part.count("\n", 0, len(part.rstrip()))
    for entry in records:
        entry.end_tag += entry.end_tag and line - 1
        yield entry.at(entry.line + line - 1, entry.last + line - 1) if entry.line else entry.at(first, last)


def each(read: Reader, parts: Iterable[str], text: str = "") -> Iterator[Record]:
    """A part that is rejected spoils no other. The `text` that the parts were cut from gives records their lines."""
    for part, line in located(parts, text):
        if part.strip():
            yield from placed(attempt(read, part), part, line) if text else (x.at(0) for x in attempt(read, part))


_SPACES = re.compile(r"[ \t\n\r\f\v]+")


def squeeze(text: str) -> str:
    """A no-break space and its kin are characters like any other."""
    return " ".join(text.split()) if text.isascii() else _SPACES.sub(" ", text).strip(" ")


_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)\.\d+")
_NUMBERS = re.compile(r"[-\d.,\s]+")


def number(text: str) -> str:
    """1.50 is 1.5, and 110.0 is 110. Anything else stays as it is: 007 is a code."""
    return text.rstrip("0").rstrip(".") if _NUMBER.fullmatch(text) else text


def typed_number(text: str) -> str:
    """For languages in which 110.0 has another type than 110."""
    return re.sub(r"(?<=\d)0+$", "", text) if _NUMBER.fullmatch(text) else text


def value(text: str) -> str:
    """A text with single spaces. If it is nothing but numbers, each is in its shortest form."""
    text = squeeze(text)
    return re.sub(r"[^\s,]+", lambda word: number(word[0]), text) if _NUMBERS.fullmatch(text) else text
