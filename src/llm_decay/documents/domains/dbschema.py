"""SQL schemas, in MySQL's dialect or else PostgreSQL's."""

import re
from collections.abc import Iterator
from functools import partial

import sqlglot
from sqlglot import exp

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import BLOCK_COMMENT, check_brackets, spaced, take_comments, tokens
from llm_decay.documents.records import Record, attempt, each, record, unparsed

_QUOTED = r"""'(?:\\.|[^'\\\n])*'?|"[^"\n]*"?|`[^`\n]*`?"""
_COMMAND = re.compile(r"\s*(?i:alter|begin|comm|create|delete|drop|grant|insert|lock|set|start|unlock|update|use)")


def _statement(dialect: str, text: str) -> Iterator[Record]:
    def sql(*parts: exp.Expr) -> str:
        written = (
            part.sql(dialect, False, identify=True, unsupported_level=sqlglot.ErrorLevel.RAISE) for part in parts
        )
        return " ".join(written).replace("`", "")

    tree = sqlglot.parse_one(text, read=dialect)
    if isinstance(tree, exp.Create) and tree.kind == "TABLE" and isinstance(tree.this, exp.Schema):
        table, parts = sql(tree.this.this), tree.this.expressions
        tree.this.set("expressions", [])
        yield record("table", table, {"definition": sql(tree)})
        for part in parts:
            if isinstance(part, exp.ColumnDef) and part.kind:
                rules = " ".join(sorted(map(sql, part.constraints)))
                yield record("column", part.name, {"type": sql(part.kind), "constraints": rules}, table)
            else:
                kind = "primary key" if isinstance(part, exp.PrimaryKey) else "index"
                yield record(kind, "", {"definition": sql(part)}, table)
    elif _COMMAND.match(text):
        # The parser passes over much of what these can say, so they are compared as tokens.
        words = re.sub(rf"({_QUOTED})|\w+", lambda word: word[1] or word[0].upper(), text)
        yield record("statement", "", {"text": spaced(words, _QUOTED)})
    else:
        yield from unparsed(text)


def _line_by_line(text: str) -> Iterator[Record]:
    """A broken table still has its sound columns."""
    if not (table := re.match(r"(?is)\s*(create\s+table[^(]*)\((.*)", text)):
        yield from unparsed(text)
        return
    yield from unparsed(table[1])
    yield from each(
        lambda line: list(_statement("mysql", f"{table[1]}({line.strip().rstrip(',')})"))[1:], table[2].split("\n")
    )


def _read(text: str) -> Iterator[Record]:
    text, comments = take_comments(text, rf"--.*|#.*|{BLOCK_COMMENT}", _QUOTED)
    for statement, end in re.findall(rf"((?:{_QUOTED}|[^;])+)(;?)", text):
        check_brackets(tokens(statement, _QUOTED))
        if statement.strip() and end:
            as_postgres = partial(attempt, partial(_statement, "postgres"), otherwise=_line_by_line)
            yield from attempt(partial(_statement, "mysql"), statement, as_postgres)
        else:
            yield from _line_by_line(statement)
    yield from comments


DOMAIN = Domain(
    _read,
    ordered=["column"],
    paper=lambda s: 0.25 * s.coverage("table") + 0.4 * s("column") + 0.2 * s("index") + 0.15 * s("primary key"),
)
