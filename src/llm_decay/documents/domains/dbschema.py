"""SQL. sqlglot says whether a statement parses. Tokens are compared, as its own SQL drops what a dialect lacks."""

import re
from collections.abc import Iterator
from contextlib import suppress

import sqlglot

from llm_decay.documents.domain import Domain
from llm_decay.documents.ordering import barriers, uses
from llm_decay.documents.readers.code import BLOCK_COMMENT, check_brackets, take_comments, tokens
from llm_decay.documents.records import COMMENT, Record, each, located, placed, record, typed_number

_QUOTED = r"""'(?:\\(?s:.)|''|[^'\\])*+'|'[^'\n]*'?|"[^"\n]*"?|`[^`\n]*`?|\$\$(?s:.*?)(?:\$\$|\Z)"""
_MARK = re.compile(
    rf"(?i){_QUOTED}|;|\b(?:begin|case|end(?:\s+(?:if|loop|while|repeat|case))?)\b|\$(\w+)\$(?s:.*?)(?:\$\1\$|\Z)"
)
_ROUTINE = re.compile(r"(?i)\s*create\s(?:\S+\s+){0,4}?(?:trigger|procedure|function|event)\b")
_TABLE = re.compile(
    r"(?i)\s*create\s+(?:\w+\s+){0,2}?table\s+(?:if\s+not\s+exists\s+)?([^\s(]+|\"[^\"]+\"|`[^`]+`)\s*\("
)
_QUERY = ("DELETE", "INSERT", "SELECT", "UPDATE", "WITH")
_COMMAND = re.compile(
    "ALTER|ANALYZE|ATTACH|BEGIN|CALL|COMMENT|COMMIT|COPY|CREATE|DECLARE|DELIMITER|DO|DROP|END|EXEC|EXECUTE|EXPLAIN|FLUSH|GO"
    r"|GRANT|LOCK|MERGE|PRAGMA|REFRESH|REINDEX|RENAME|REPLACE|REVOKE|ROLLBACK|SAVEPOINT|SET|SHOW|START|TRUNCATE|UNLOCK"
    r"|USE|VACUUM|VALUES|\(|\\"
)
_DIALECTS = ("mysql", "postgres", "sqlite", "tsql")
# sqlglot takes seconds on a dump's rows, so a longer statement only has to close its brackets.
_LONGEST = 10_000
_SYNONYMS = {"INTEGER": "INT", "BOOL": "BOOLEAN", "DEC": "DECIMAL", "NUMERIC": "DECIMAL"}
_KEYS = (
    "CHECK",
    "CONSTRAINT",
    "EXCLUDE",
    "FOREIGN",
    "FULLTEXT",
    "INDEX",
    "KEY",
    "LIKE",
    "PRIMARY",
    "SPATIAL",
    "UNIQUE",
)
_RULE = re.compile(
    r"(?<!NOT)(?<!SET)(?<!DEFAULT)(?<! BY) (?=(?:NOT NULL|NULL|DEFAULT|PRIMARY|UNIQUE|AUTO_INCREMENT|COMMENT|REFERENCES"
    r"|CHECK|COLLATE|GENERATED)\b)(?=(?:[^'()]|'[^']*'|\([^()]*\))*+$)"
)
_NAMED = re.compile(
    r"\b(?:FROM|INDEX|INTO|JOIN|ON|REFERENCES|SEQUENCE|TABLE|TYPE|UPDATE|VIEW)(?: IF(?: NOT)? EXISTS| ONLY)? (\S+)"
)


def _word(token: str) -> str:
    """Quotes around a name are free, unless they keep its capitals."""
    if re.fullmatch(r'`\w+`|"[a-z_][a-z\d_]*"', token):
        return token[1:-1].upper()
    return token if token[0] in "'\"`$" else typed_number(token.upper())


def _words(text: str) -> list[str]:
    return tokens(text, _QUOTED, _word)


def _parses(text: str) -> bool:
    for dialect in _DIALECTS if len(text) <= _LONGEST else []:
        with suppress(sqlglot.errors.SqlglotError):
            return bool(sqlglot.parse(text, read=dialect))
    return len(text) > _LONGEST


def _parts(text: str, start: int) -> tuple[list[str], int]:
    """What stands between the commas of the bracket that opens before `start`, and where that bracket closes."""
    parts, depth = [], 0
    for mark in re.compile(rf"{_QUOTED}|[(),]").finditer(text, start):
        if not depth and mark[0] in ",)":
            parts.append(text[start : mark.start()])
            start = mark.end()
        depth += (mark[0] == "(") - (mark[0] == ")")
        if depth < 0:
            return parts, mark.start()
    raise ValueError(text)


def _part(text: str, table: str) -> Record:
    first, *rest = words = _words(text)
    if first in _KEYS and text.lstrip()[0].isalpha():
        return record("primary key" if first == "PRIMARY" else "index", "", {"definition": " ".join(words)}, table)
    kind, *rules = _RULE.split(" ".join([*(_SYNONYMS.get(word, word) for word in rest[:1]), *rest[1:]]))
    name = first if first[0] == '"' else tokens(text, _QUOTED)[0].strip('`"')
    return record("column", name, {"type": kind, "constraints": " ".join(sorted(rules))}, table)


def _statement(text: str) -> Iterator[Record]:
    words = _words(text.rstrip().removesuffix(";"))
    check_brackets(words)
    head = _TABLE.match(text)
    is_checked = head or (words and words[0] in _QUERY) or not text.rstrip().endswith(";")
    is_known = not words or words[0] in _QUERY or _COMMAND.fullmatch(words[0])
    if not is_known or words.count("(") != words.count(")") or (is_checked and not _parses(text)):
        raise ValueError(text)
    if not head:
        yield from [record("statement", "", {"text": " ".join(words)})] if words else []
        return
    table, (parts, end) = re.sub('[`"]', "", head[1]), _parts(text, head.end())
    definition = " ".join(_words(text[: head.end()] + text[end:].rstrip().removesuffix(";")))
    [entry] = placed([record("table", table, {"definition": definition})], head[0])
    entry.end_tag = text.rstrip().count("\n") + 1
    yield entry
    for part, line in located(parts, text[head.end() :]):
        yield from placed([_part(part, table)], part, line + head[0].count("\n")) if part.strip() else []


def _statements(text: str) -> Iterator[str]:
    """In a trigger or a procedure, the semicolons between BEGIN and END end nothing."""
    start = depth = 0
    is_routine = bool(_ROUTINE.match(text))
    for mark in _MARK.finditer(text):
        word = " ".join(mark[0][:20].lower().split())
        depth += is_routine * ((word in ("begin", "case")) - (word in ("end", "end case")))
        if word == ";" and depth <= 0:
            yield text[start : mark.end()]
            start, depth, is_routine = mark.end(), 0, bool(_ROUTINE.match(text, mark.end()))
    yield text[start:]


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, rf"--.*|(?<!\S)#(?![>-]).*|{BLOCK_COMMENT}", _QUOTED)
    yield from each(_statement, _statements(text), text)
    yield from comments


def _names(entry: Record) -> list[str]:
    return _NAMED.findall(" ".join(entry.fields.values())) if entry.kind != COMMENT else []


def _defined(entry: Record) -> str:
    found = re.match(
        r"CREATE (?:OR REPLACE )?(?:TYPE|DOMAIN|SEQUENCE|FUNCTION) (?!IF )(\S+)", entry.fields.get("text", "")
    )
    return found[1] if found and entry.kind == "statement" else ""


def _dependencies(records: list[Record]) -> Iterator[tuple[int, int]]:
    """Statements about one table keep their order, and none passes one that is about no table, such as COMMIT."""
    yield from barriers(lambda entry: entry.kind == "statement" and not _names(entry))(records)
    yield from uses(_defined, lambda entry: " ".join(entry.fields.values()).split() * (entry.kind != COMMENT))(records)
    last: dict[str, int] = {}
    tables = {entry.key.upper(): place for place, entry in enumerate(records) if entry.kind == "table"}
    holder = 0
    for place, entry in enumerate(records):
        holder = place if entry.kind in ("table", "statement") else holder
        for name in _names(entry):
            if entry.kind in ("table", "statement"):
                yield last.get(name, place), place
                last[name] = place
            yield tables.get(name, holder), holder


DOMAIN = Domain(
    _read,
    ordered=["column"],
    dependencies=_dependencies,
    paper=lambda s: 0.25 * s.coverage("table") + 0.4 * s("column") + 0.2 * s("index") + 0.15 * s("primary key"),
)
