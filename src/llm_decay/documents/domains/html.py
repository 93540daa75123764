"""HTML: a record for each element, each run of text with its inline tags, and each line of a script or style sheet."""

from collections.abc import Iterator
from html import escape
from html.parser import HTMLParser
from textwrap import dedent
from typing import NamedTuple

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Namer, Record, check_depth, comment, fault, placed, record, squeeze

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
_INLINE = {"a", "abbr", "b", "bdi", "br", "cite", "code", "del", "dfn", "em", "font", "i", "img", "ins", "kbd", "mark"}
_INLINE |= {"q", "s", "samp", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"}
_CODE, _PREFORMATTED = {"script", "style"}, {"pre", "textarea"}
_BLOCKS = {"address", "article", "aside", "blockquote", "details", "div", "dl", "fieldset", "figure", "footer", "form"}
_BLOCKS |= {
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "main",
    "nav",
    "ol",
    "p",
    "pre",
    "section",
    "table",
    "ul",
}
_ROWS = {"tr", "thead", "tbody", "tfoot"}
# The elements whose end tag may be left out, and the start tags that end each.
_ENDED_BY = {"p": _BLOCKS | {"li", "dd", "dt", "td", "th"} | _ROWS, "li": {"li"}, "head": {"body"}, "tr": _ROWS}
_ENDED_BY |= {"dd": {"dd", "dt"}, "dt": {"dd", "dt"}} | dict.fromkeys(["td", "th"], {"td", "th"} | _ROWS)
_ENDED_BY |= dict.fromkeys(["thead", "tbody", "tfoot", "colgroup"], _ROWS - {"tr"}) | {"html": set(), "body": set()}
_ENDED_BY |= {"option": {"option", "optgroup"}, "optgroup": {"optgroup"}}
_Attributes = list[tuple[str, str | None]]


class _Element(NamedTuple):
    tag: str
    line: int
    # What holds all that is inside it.
    holder: str
    # An inline element is part of a text, and has none.
    entry: Record | None


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.records: list[Record] = []
        self._open = [_Element("", 0, "", None)]
        self._name = Namer()
        self._text: list[str] = []
        self._text_line = 0

    def _write(self, text: str) -> None:
        self._text_line = self._text_line if self._text else self.getpos()[0]
        self._text.append(text)

    def _flush(self) -> None:
        text, within, tags = "".join(self._text), self._open[-1].holder, {element.tag for element in self._open}
        self._text = []
        if tags & (_CODE | _PREFORMATTED):
            lines = enumerate((dedent(text) if tags & _CODE else text).split("\n"), start=self._text_line)
            self.records += (record("line", "", {"text": x.rstrip()}, within).at(at) for at, x in lines if x.strip())
        elif squeeze(text):
            self.records += placed([record("text", "", {"text": squeeze(text)}, within)], text, self._text_line)

    def _add(self, entry: Record, written: str) -> None:
        self._flush()
        self.records += placed([entry], f"<{written}>", self.getpos()[0])

    def _close(self, is_stated: bool) -> None:
        element = self._open[-1]
        if element.entry:
            self._flush()
            element.entry.end_tag = self.getpos()[0] * is_stated
        elif is_stated:
            self._write(f"</{element.tag}>")
        if not is_stated and element.tag not in _ENDED_BY:
            self.records.append(fault(element.line, f"<{element.tag}> is never closed"))
        self._open.pop()

    def handle_starttag(self, tag: str, attrs: _Attributes) -> None:
        while tag in _ENDED_BY.get(self._open[-1].tag, ()):
            self._close(is_stated=False)
        written, within, entry = self.get_starttag_text() or "", self._open[-1].holder, None
        fields = [(f"@{name}", squeeze(given or "") if name == "class" else given or "") for name, given in attrs]
        if tag in _INLINE:
            pairs = "".join(
                f' {name[1:]}="{escape(given)}"' for name, given in sorted(fields, key=lambda pair: pair[0])
            )
            # The tag's own line breaks stay, so that the text's lines can be counted.
            self._write(
                f"<{tag} " + "\n" * (written.count("\n") - pairs.count("\n")) + f"{pairs}>" if pairs else f"<{tag}>"
            )
        else:
            self._add(entry := record(tag, dict(attrs).get("id") or "", fields, within), written)
            within = self._name(f"{within}/{tag} {entry.key}".strip("/ "))
        if tag not in _VOID:
            self._open.append(_Element(tag, self.getpos()[0], within, entry))
            check_depth(len(self._open) - 1)

    def handle_startendtag(self, tag: str, attrs: _Attributes) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in _VOID:
            self._close(is_stated=True)

    def handle_endtag(self, tag: str) -> None:
        if all(element.tag != tag for element in self._open):
            self.records.append(fault(self.getpos()[0], f"</{tag}> closes nothing"))
            return
        while self._open[-1].tag != tag:
            self._close(is_stated=False)
        self._close(is_stated=True)

    def handle_data(self, data: str) -> None:
        self._write(data if self._open[-1].tag in _CODE else escape(data, quote=False))

    def handle_comment(self, data: str) -> None:
        self._add(comment(data, self._open[-1].holder), data)

    def handle_decl(self, decl: str) -> None:
        self._add(record("declaration", "", {"text": squeeze(decl).lower()}), decl)

    def handle_pi(self, data: str) -> None:
        self._add(record("instruction", "", {"text": data}, self._open[-1].holder), data)

    unknown_decl = handle_pi

    def close(self) -> None:
        super().close()
        while self._open[1:]:
            self._close(is_stated=False)
        self._flush()


def _read(text: str) -> Iterator[Record]:
    page = _Page()
    page.feed(text)
    page.close()
    return iter(page.records)


DOMAIN = Domain(_read, paper=None)
