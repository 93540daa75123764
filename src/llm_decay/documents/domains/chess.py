"""PGN: a record for each tag, move and comment. A legal move is the same however it is abbreviated."""

import re
from collections.abc import Iterator
from contextlib import suppress

import chess

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Namer, Record, check_depth, layout, record, squeeze, unparsed

# python-chess's own reader passes over what it does not know, and over all that follows an illegal move.
_TOKEN = re.compile(
    r'\[(?P<tag>\w+) +"(?P<value>(?:\\.|[^"\\\n])*)" *\]|\{(?P<comment>[^{}]*)\}|;(?P<remark>.*)'
    r"|(?P<result>1-0|0-1|1/2-1/2|\*)|(?P<counter>\d+)(?P<dots>\.+)|(?P<glyph>\$\d+|[?!]{1,2})"
    r"|(?P<move>(?:[O0]-[O0](?:-[O0])?|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=?[QRBN])?)[+#]?)|(?P<branch>[()])|\S+"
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


def _read(text: str) -> Iterator[Record]:
    name, game, in_tags = Namer(), "", False
    boards = [chess.Board()]
    for token in _TOKEN.finditer(text):
        if token["tag"] and not in_tags:
            yield from unparsed("(" * (len(boards) - 1))
            tags = text[token.start() : token.start() + 2000].partition("\n\n")[0]
            boards, game = [chess.Board()], name(" ".join(sorted(_PLAYERS.findall(tags))))
        in_tags, board = bool(token["tag"]), boards[-1]
        if token["tag"]:
            with suppress(ValueError):
                board.set_fen(token["value"] if token["tag"] == "FEN" else board.fen())
            yield record("tag", token["tag"], {"value": token["value"]}, game)
        elif token["counter"]:
            if len(token["dots"]) == 1 or int(token["counter"][:9]) != board.fullmove_number:
                yield layout(f"move {token['counter']}")
        elif token["move"]:
            yield record("move", "", {"move": _played(board, token["move"])}, game)
        elif token["branch"] and (board.move_stack if token["branch"] == "(" else boards[1:]):
            boards = [*boards, board.copy(stack=1)] if token["branch"] == "(" else boards[:-1]
            check_depth(len(boards))
            if token["branch"] == "(":
                boards[-1].pop()
            yield record("variation", "", {"mark": token["branch"]}, game)
        elif token.lastgroup in ("comment", "remark", "glyph", "result"):
            kind = "result" if token["result"] else "annotation"
            yield record(kind, "", {"text": _GLYPHS.get(token[0]) or squeeze(token[token.lastgroup])}, game)
        else:
            yield from unparsed(token[0])


DOMAIN = Domain(
    _read,
    unordered=["tag"],
    paper=lambda s: 0.7 * s("move") + 0.1 * s("annotation") + 0.1 * s("tag") + 0.1 * s("result"),
)
