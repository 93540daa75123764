"""PGN: a record for each tag, move and comment. A legal move is the same however it is abbreviated."""

import re
from collections.abc import Iterator
from contextlib import suppress

import chess

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import (
    Namer,
    Record,
    check_depth,
    fault,
    layout,
    line_finder,
    placed,
    record,
    squeeze,
    unparsed,
)

# python-chess's own reader passes over what it does not know, and over all that follows an illegal move.
_TOKEN = re.compile(
    r'\[(?P<tag>\w+) +"(?P<value>(?:\\.|[^"\\\n])*)" *\]|\{(?P<comment>[^{}]*)\}|;(?P<remark>.*)'
    r"|(?P<result>1-0|0-1|1/2-1/2|\*)|(?P<counter>\d+)(?P<dots>\.+)|(?P<glyph>\$\d+|[?!]{1,2})"
    r"|(?P<move>(?:[O0]-[O0](?:-[O0])?|[PQRBN]?@[a-h][1-8]|--|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=?[QRBN])?)[+#]?)|(?P<branch>[()])|\S+"
)
_PLAYERS = re.compile(r'\[(?:White|Black|Round|Date) +"([^"]*)')
_GLYPHS = {"!": "$1", "?": "$2", "!!": "$3", "??": "$4", "!?": "$5", "?!": "$6"}


def _played(board: chess.Board, written: str) -> str:
    try:
        move = board.parse_san(written)
    except ValueError:
        move = chess.Move.null()
    standard = board.san(move) if move else written
    board.push(move)
    # A mark of capture or check is not judged by the board: after one lost move, the board is wrong.
    return standard.rstrip("+#").replace("x", "") + "".join(mark for mark in "x+#" if mark in written)


class _Games:
    def __init__(self, text: str) -> None:
        self.text, self.name, self.game, self.in_tags = text, Namer(), "", False
        self.boards = [chess.Board()]

    def unclosed(self) -> list[Record]:
        return [fault(1, "a variation is never closed")] if self.boards[1:] else []

    def read(self, token: re.Match[str]) -> Iterator[Record]:
        if token["tag"] and not self.in_tags:
            yield from self.unclosed()
            tags = self.text[token.start() : token.start() + 2000].partition("\n\n")[0]
            self.boards, self.game = [chess.Board()], self.name(" ".join(sorted(_PLAYERS.findall(tags))))
        self.in_tags, board, game = bool(token["tag"]), self.boards[-1], self.game
        if token["tag"]:
            if token["tag"] == "FEN":
                with suppress(ValueError):
                    board.set_fen(token["value"])
            yield record("tag", token["tag"], {"value": token["value"]}, game)
        elif token["counter"]:
            if len(token["dots"]) == 1 or int(token["counter"][:9]) != board.fullmove_number:
                yield layout(f"move {token['counter']}")
        elif token["move"]:
            yield record("move", "", {"move": _played(board, token["move"])}, game)
        elif token["branch"] and (board.move_stack if token["branch"] == "(" else self.boards[1:]):
            self.boards = [*self.boards, board.copy(stack=1)] if token["branch"] == "(" else self.boards[:-1]
            check_depth(len(self.boards))
            if token["branch"] == "(":
                self.boards[-1].pop()
            yield record("variation", "", {"mark": token["branch"]}, game)
        elif token.lastgroup in ("comment", "remark", "glyph", "result"):
            kind = "result" if token["result"] else "annotation"
            yield record(kind, "", {"text": _GLYPHS.get(token[0]) or squeeze(token[token.lastgroup])}, game)
        else:
            yield from unparsed(token[0])


def _read(text: str) -> Iterator[Record]:
    games, line = _Games(text), line_finder(text)
    for token in _TOKEN.finditer(text):
        yield from placed(games.read(token), token[0], line(token.start()))
    yield from placed(games.unclosed(), "", line(len(text)))


DOMAIN = Domain(
    _read,
    unordered=["tag"],
    paper=lambda s: 0.7 * s("move") + 0.1 * s("annotation") + 0.1 * s("tag") + 0.1 * s("result"),
)
