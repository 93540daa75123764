"""Source code, through a tree-sitter grammar: a record for each statement and comment."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from zlib import crc32

from tree_sitter import Language, Node, Parser

from llm_decay.documents.readers.code import comment_text
from llm_decay.documents.records import (
    CODE,
    TREE,
    Namer,
    Record,
    check_depth,
    comment,
    fault,
    placed,
    typed_number,
    unparsed,
)

# The nodes whose children are statements. The grammars agree on most of these names.
_BLOCKS = re.compile(
    r"(?:\w+_)?(?:block|body|declaration_list)|program|module|source_file|stylesheet|translation_unit|compilation_unit"
    r"|compound_statement|statement_list|body_statement|do_group|import_spec_list|enumerator_list|enum_variant_list"
    r"|switch_(?:case|default|section|block_statement_group)|case_(?:statement|item)|preproc_(?:if|ifdef|else|elif)"
    r"|(?:expression|type)_switch_statement|select_statement|keyframe_block_list|enum_body_declarations"
)
# Children that belong to a block's head, and are no statements of it.
_HEAD = ("name", "condition", "value", "parameters", "initializer", "alias")
# The nodes in which every character counts.
_VERBATIM = re.compile(
    r"(?!concatenated|chained)\w*string(?:_literal|_value|_expression)?|\w*(?:heredoc|nowdoc)(?:_body|_redirect)?"
    r"|regex|char(?:acter)?_literal|(?:integer|float|color)_value"
)
_CLOSERS = {"{", "}", ")", "]", ";", ",", "end", "fi", "done", "esac"}
# The first of each pair may be left out.
_NEEDLESS = {(",", ")"), (",", "]"), (",", "}"), (";", "then"), (";", "do")}
_SIMPLE_STRING = re.compile(r"'([^'\"\\]*)'")
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Grammar:
    package: str
    function: str = "language"
    # Whether 'a' and "a" are one string.
    has_free_quotes: bool = False
    # Whether 1.10 is a number, and so 1.1.
    has_numbers: bool = True
    # More nodes whose children are statements.
    blocks: Collection[str] = ()

    @cached_property
    def language(self) -> Language:
        return Language(getattr(import_module(f"tree_sitter_{self.package}"), self.function)())

    def __call__(self, text: str) -> Iterator[Record]:
        source = text.encode(errors="backslashreplace")
        root = Parser(self.language).parse(source).root_node
        return iter(_Statements(self, source).of(root))


@dataclass
class _Open:
    """A statement, or the file, whose end has not come yet."""

    depth: int
    within: str
    key: str = ""
    # What holds the statements inside it.
    holder: str = ""


class _Statements:
    """A record is a run of tokens that no inner statement interrupts: `if (a) {`, `b();` or `} else {`."""

    def __init__(self, grammar: Grammar, source: bytes) -> None:
        self._grammar, self._source = grammar, source
        self._records: list[Record] = []
        self._open = [_Open(-1, "")]
        self._name = Namer()
        self._words: list[str] = []
        # Tokens alone do not tell `a .b` from `a.b` in CSS, nor `a= b` from `a=b` in a shell.
        self._shape: list[str] = []
        self._first = self._last = self._done = self._brackets = 0

    def of(self, root: Node) -> list[Record]:
        """With a cursor, as a long chain of operators makes a tree too deep for recursion."""
        cursor, kinds = root.walk(), [""]
        while node := cursor.node:
            is_block = bool(_BLOCKS.fullmatch(kinds[-1])) or kinds[-1] in self._grammar.blocks
            if is_block and node.is_named and not node.is_extra and cursor.field_name not in _HEAD:
                self._begin(node, len(kinds))
            if self._enters(node, len(kinds)) and cursor.goto_first_child():
                kinds.append(node.type)
                continue
            while True:
                if self._open[-1].depth == len(kinds):
                    self._flush()
                    self._open.pop()
                if cursor.goto_next_sibling():
                    break
                if not cursor.goto_parent():
                    self._gap(len(self._source), self._last)
                    self._flush()
                    return self._records
                kinds.pop()
        return self._records

    def _begin(self, node: Node, depth: int) -> None:
        self._flush()
        name = node.child_by_field_name("name") if node.child_by_field_name("body") else None
        within = self._open[-1].holder or self._open[-1].within
        self._open.append(_Open(depth, within, self._text(name) if name else ""))
        check_depth(len(self._open) - 1)

    def _text(self, node: Node) -> str:
        return self._source[node.start_byte : node.end_byte].decode(errors="replace")

    def _enters(self, node: Node, depth: int) -> bool:
        """Whether the node's children are to be read. If not, it has been read whole."""
        kind, line, last = node.type, node.start_point[0] + 1, node.end_point[0] + 1
        is_whole = node.is_error or kind.endswith("comment") or (_VERBATIM.fullmatch(kind) and not node.has_error)
        if node.is_named and not node.is_extra and not node.is_error and not _BLOCKS.fullmatch(kind):
            self._shape.append(f"{depth - self._open[-1].depth}{kind}")
        if node.child_count and not is_whole:
            return True
        self._gap(node.start_byte, line)
        self._done, text = max(self._done, node.end_byte), self._text(node)
        last -= text.endswith("\n")
        if node.is_missing:
            self._records.append(fault(line, f"'{kind}' is missing"))
        elif node.is_error:
            self._records += placed(unparsed(text) or [fault(1, "something is missing")], text, line)
            check_depth(text.count("(") + text.count("[") + text.count("{") - sum(map(text.count, ")]}")))
        elif kind.endswith("comment") or kind == "hash_bang_line":
            self._records.append(comment(comment_text(text.strip())).at(line, last))
        elif is_whole:
            simple = self._grammar.has_free_quotes and _SIMPLE_STRING.fullmatch(text)
            self._add(f'"{simple[1]}"' if simple else text, line, last)
        elif kind == "jsx_text":
            self._add(re.sub(r"\s*\n\s*", " ", re.sub(r"\A\s*\n\s*|\s*\n\s*\Z", "", text)), line, last)
        elif kind != "line_continuation":
            self._add(typed_number(text.strip()) if self._grammar.has_numbers else text.strip("\n"), line, last)
        return False

    def _gap(self, start: int, line: int) -> None:
        """A grammar may keep some of the text out of its tree."""
        gap = self._source[self._done : start]
        # With no space on either side, a continuation joins two words into one.
        if kept := gap.strip() if gap == b"\\\n" else gap.replace(b"\\\n", b"").strip():
            self._add(kept.decode(errors="replace"), line, line)

    def _add(self, word: str, line: int, last: int) -> None:
        if not word:
            return
        self._brackets = max(self._brackets + (word in ("(", "[", "{")) - (word in (")", "]", "}")), 0)
        check_depth(self._brackets)
        if self._words and (self._words[-1], word) in _NEEDLESS:
            self._words.pop()
        self._first, self._last = self._first if self._words else line, last
        self._words.append(word)

    def _flush(self) -> None:
        words, shape, self._words, self._shape = self._words, self._shape, [], []
        while words[-1:] in ([";"], [","]):
            words.pop()
        statement = self._open[-1]
        if _CLOSERS.issuperset(words) and (statement.holder or words in ([], ["{"], ["}"])):
            return
        code, key = " ".join(words), "" if statement.holder else statement.key
        fields = {CODE: code, TREE: f"{crc32(' '.join(shape).encode()):x}"}
        found = Record("definition" if key else "statement", key, fields, statement.within)
        self._records.append(found.at(self._first, self._last))
        if statement.depth > 0:
            label = key or code.strip("{} ")[:_LONGEST_NAME]
            statement.holder = self._name(f"{statement.within}/{label}".lstrip("/"))
