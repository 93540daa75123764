"""Ledger journals: a record for each transaction, with its postings and comments."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import by_pattern
from llm_decay.documents.records import Record, number, pieces, record, squeeze

_HEAD = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)(.*)")
_AMOUNT = re.compile(r"(-?)([^\s\d.,-]*) ?(-?)(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)? ?([^\s\d.,@=-]*)")
_CODES = {"$": "USD", "€": "EUR", "£": "GBP"}
_OTHERS = {"comment": r"[;#%*|] ?(?P<text>.*)", "directive": r"(?P<name>[a-z]+|[PDYN=~]) (?P<text>.+)"}


def _amount(text: str) -> tuple[Decimal, str] | None:
    found = _AMOUNT.fullmatch(text)
    if not found or (found[1] and found[3]) or (found[2] and found[6]):
        return None
    commodity = found[2] or found[6]
    return Decimal(f"{found[1]}{found[3]}{found[4].replace(',', '')}{found[5] or ''}"), _CODES.get(commodity, commodity)


def _transaction(head: re.Match[str], lines: list[str]) -> Record:
    payee, *remarks = head[4].split(";", 1)
    postings = []
    for posting, *remark in (line.strip().split(";", 1) for line in lines):
        remarks += remark
        if posting:
            account, *amount = re.split(r"\t|  ", posting.strip(), maxsplit=1)
            postings.append((account.strip(), squeeze("".join(amount))))
    # One posting may leave its amount out, and then balances the others.
    stated = [_amount(amount) for _, amount in postings if amount]
    known = list(filter(None, stated))
    balance = None
    if len(known) == len(stated) == len(postings) - 1 and len({commodity for _, commodity in known}) == 1:
        balance = -sum((amount for amount, _ in known), Decimal()), known[0][1]
    fields = [("date", f"{head[1]}-{head[2]:0>2}-{head[3]:0>2}"), ("payee", squeeze(payee))]
    for account, written in postings:
        exact = _amount(written) if written else balance
        fields += [("account", account), ("amount", f"{number(f'{exact[0]:f}')} {exact[1]}" if exact else written)]
    return record("transaction", "", [*fields, *(("comment", squeeze(remark)) for remark in remarks)])


def _read(text: str) -> Iterator[Record]:
    for first, *rest in (piece.split("\n") for piece in pieces(text, r"\S")):
        yield from [_transaction(head, rest)] if (head := _HEAD.match(first)) else by_pattern([first, *rest], _OTHERS)


DOMAIN = Domain(
    _read,
    ordered=[],
    paper=lambda s: (
        (s.recall("transaction") ** 2 * s.fields("transaction", "account") * s.fields("transaction", "amount"))
        * (0.5 + 0.5 * math.sqrt(s.fields("transaction", "comment")))
    ),
)
