"""Ledger journals: a record for each transaction, with its postings and comments."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal

from llm_decay.documents.domain import Domain
from llm_decay.documents.ordering import barriers
from llm_decay.documents.readers.lines import by_pattern
from llm_decay.documents.records import Record, each, number, record, squeeze, unparsed

_HEAD = re.compile(r"(?:(\d{4})[-/.])?(\d\d?)[-/.](\d\d?)(?!\d)(.*)")
_AMOUNT = re.compile(r"(-?)([^\s\d.,-]*) ?(-?)(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)? ?([^\s\d.,@=-]*)")
_CODES = {"$": "USD", "€": "EUR", "£": "GBP"}
_OTHERS = {"comment": r"[;#%*|] ?(?P<text>.*)", "directive": r"(?P<name>[!@]?[a-z]+|[ACDNPY])(?: (?P<text>.+))?"}
# These apply to all that follows them.
_STATEFUL = ("A", "D", "Y", "alias", "apply", "bucket", "comment", "define", "end", "include", "year")


def _amount(text: str) -> tuple[Decimal, str] | None:
    found = _AMOUNT.fullmatch(text)
    if not found or (found[1] and found[3]) or (found[2] and found[6]):
        return None
    commodity = found[2] or found[6]
    return Decimal(f"{found[1]}{found[3]}{found[4].replace(',', '')}{found[5] or ''}"), _CODES.get(commodity, commodity)


def _transaction(kind: str, head: list[tuple[str, str]], title: str, lines: list[str]) -> Record:
    payee, *notes = title.split(";", 1)
    remarks = [("comment", note) for note in notes]
    postings = []
    for posting, *remark in (line.strip().split(";", 1) for line in lines):
        if posting:
            account, *amount = re.split(r"\t|  ", posting.strip(), maxsplit=1)
            postings.append((account.strip(), squeeze("".join(amount))))
        remarks += [(f"comment on posting {len(postings)}" if postings else "comment", note) for note in remark]
    # One posting may leave its amount out, and then balances the others.
    stated = [_amount(amount) for _, amount in postings if amount]
    known = list(filter(None, stated))
    balance = None
    if len(known) == len(stated) == len(postings) - 1 and len({commodity for _, commodity in known}) == 1:
        balance = -sum((amount for amount, _ in known), Decimal()), known[0][1]
    fields = [*head, ("payee", squeeze(payee))]
    for account, written in postings:
        exact = _amount(written) if written else balance
        fields += [("account", account), ("amount", f"{number(f'{exact[0]:f}')} {exact[1]}" if exact else written)]
    return record(kind, "", [*fields, *((label, squeeze(remark)) for label, remark in remarks)])


def _entry(text: str) -> Iterator[Record]:
    first, *rest = text.rstrip().split("\n")
    if head := _HEAD.match(first):
        date = "-".join(part.zfill(2) for part in head.groups()[:3] if part)
        yield _transaction("transaction", [("date", date)], head[4], rest)
    elif first[0] in "=~":
        yield _transaction("automated" if first[0] == "=" else "periodic", [], first[1:], rest)
    elif first[0].isalpha() and rest:
        yield record("directive", "", [("name", first.split()[0]), *(("text", squeeze(x)) for x in [first, *rest])])
    elif first[0].isspace() and not first.lstrip().startswith(";"):
        yield from unparsed(text)
    else:
        yield from by_pattern([first, *rest], _OTHERS)


def _read(text: str) -> Iterator[Record]:
    """An entry ends at a blank line, and before one that is not indented."""
    return each(_entry, re.findall(r"(?m)^.*\S.*(?:\n[ \t]+\S.*)*", text), text)


def _is_stateful(entry: Record) -> bool:
    return entry.kind == "automated" or (entry.kind == "directive" and entry.fields["name"].lstrip("!@") in _STATEFUL)


DOMAIN = Domain(
    _read,
    ordered=[],
    dependencies=barriers(_is_stateful),
    paper=lambda s: (
        (s.recall("transaction") ** 2 * s.fields("transaction", "account") * s.fields("transaction", "amount"))
        * (0.5 + 0.5 * math.sqrt(s.fields("transaction", "comment")))
    ),
)
