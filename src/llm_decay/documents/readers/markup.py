"""XML. A document type is kept as text and never shown to the parser, so no entity is expanded or fetched."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from lxml import etree

from llm_decay.documents.records import (
    Namer,
    Record,
    check_depth,
    comment,
    fault,
    line_finder,
    placed,
    record,
    squeeze,
    unparsed,
    value,
)

_DECLARATION = re.compile(r"\s*<\?xml\s([^>]*)\?>")
_DEFAULTS = {("version", "1.0"), ("encoding", "utf-8"), ("standalone", "no")}
_DOCTYPE = re.compile(r"<!DOCTYPE[^\[>]*(?:\[(?s:.*?)(?:\]\s*>|\Z)|>|\Z)")
_INERT = r"<!--(?s:.*?)(?:-->|\Z)|<!\[CDATA\[(?s:.*?)(?:\]\]>|\Z)|<\?(?s:.*?)(?:\?>|\Z)"
_ENTITY = re.compile(rf"{_INERT}|&(?P<escaped>amp;)?(?!(?:amp|lt|gt|quot|apos);)(?P<name>[A-Za-z_][\w.-]{{0,60}});")
_TAG = re.compile(rf"""{_INERT}|</[^<>]*>|<[^\s<>/!?](?:"[^"<]*"|'[^'<]*'|[^<>"'])*+>""")
_PRESERVE = "{http://www.w3.org/XML/1998/namespace}space"
# A node's first line, the last line of its start tag, and its last line.
_Lines = dict[Any, list[int]]


def _local(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _namespace(element: Any) -> str:
    return str(element.tag).rpartition("}")[0]


def _attribute(name: str) -> str:
    """A prefix is the writer's choice, so the last word of the namespace stands for it."""
    namespace, _, local = name.rpartition("}")
    return f"{namespace.rstrip('/#').rpartition('/')[2]}:{local}" if namespace else local


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _prolog(text: str) -> Iterator[Record]:
    if declaration := _DECLARATION.match(text):
        stated = re.sub(r"(\w+)\s*=\s*['\"]([^'\"]*)['\"]", r"\1=\2", declaration[1].lower()).split()
        if unusual := [pair for pair in stated if tuple(pair.split("=")) not in _DEFAULTS]:
            yield from placed([record("declaration", "xml", {"text": " ".join(unusual)})], declaration[0])
        if text[0] != "<":
            yield from placed([fault(1, "the XML declaration must open the file")], "", declaration[0].count("\n") + 1)
    line = line_finder(text)
    for doctype in _DOCTYPE.finditer(text):
        yield record("doctype", "", {"text": squeeze(doctype[0])}).at(line(doctype.start()), line(doctype.end()))


def _without_entities(text: str, doctype: str) -> tuple[str, list[Record]]:
    """Each reference to an entity becomes text. One that nothing declares is a fault."""
    declared, faults = set(re.findall(r"<!ENTITY\s+(\S+)", doctype)), []
    has_outside = bool(re.search(r"\b(?:SYSTEM|PUBLIC)\b", doctype))
    line = line_finder(text if "&" in text else "")

    def escaped(found: re.Match[str]) -> str:
        if found["name"] and not found["escaped"] and not (has_outside or found["name"] in declared):
            faults.append(fault(line(found.start()), f"the entity {found[0]} is not defined"))
        return f"&amp;{found[0][1:]}" if found["name"] else found[0]

    return _ENTITY.sub(escaped, text), faults


def _lines(text: str, outermost: Any) -> _Lines:
    """lxml knows only where a start tag ends, so the tags are found again in the text."""
    line, spans, inside = line_finder(text), [], list[list[int]]()
    for tag in _TAG.finditer(text):
        if tag[0].startswith("</"):
            (inside.pop() if inside else [0] * 3)[2] = line(tag.end())
        elif not tag[0].startswith("<!["):
            spans.append([line(tag.start()), *[line(tag.end())] * 2])
            inside += [] if tag[0][1] in "!?" or tag[0][-2] == "/" else spans[-1:]
    nodes = list(outermost.iterdescendants())
    if len(nodes) != len(spans):
        spans = [[node.sourceline or 1] * 3 for node in nodes]
    return dict(zip(nodes, spans, strict=True))


def _spaces(element: Any, inline: Collection[str]) -> str:
    """Where text and elements alternate, a space between two of them is part of the text."""
    texts = [element.text or "", *(child.tail or "" for child in element)]
    if element.get(_PRESERVE) == "preserve" and any(map(str.strip, texts)):
        return repr(re.findall(r"\s+", "|".join(texts)))
    if not len(element) or not (any(map(str.strip, texts)) or any(_local(child) in inline for child in element)):
        return ""
    # One mark for each place at which text meets a tag, except at the element's own two ends.
    edges = [edge.isspace() for text in texts for edge in (text[:1], text[-1:])]
    first, last = (1 if texts[0].strip() else 2), (-1 if texts[-1].strip() else -2)
    return "".join("_" if edge else "|" for edge in edges[first:last])


@dataclass(frozen=True)
class Markup:
    """Every element is a record, but an element named in `whole` is one record with all that it holds."""

    whole: Collection[str]
    # The attributes or children that can name an element.
    keys: tuple[str, ...] = ("id", "name")
    tidy: Callable[[str, str], str] = lambda name, text: value(text)
    # The elements that run on with their neighbours, as words do.
    inline: Collection[str] = ()

    def __call__(self, text: str) -> Iterator[Record]:
        yield from _prolog(text)
        if declaration := _DECLARATION.match(text):
            text = _blank(declaration) + text[declaration.end() :]
        text, faults = _without_entities(_DOCTYPE.sub(_blank, text), "".join(_DOCTYPE.findall(text)))
        parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
        # Inside an element of ours, whatever stands beside the root is read too.
        outermost = etree.fromstring(f"<_>{text.rstrip()}</_>".encode(errors="replace"), parser)
        lines = _lines(text, outermost)
        yield from unparsed(outermost.text or "")
        yield from self._children(outermost, "", 1, lines)
        written, errors = text.rstrip().split("\n"), list(parser.error_log.filter_from_errors())
        for error in errors[:1]:
            reason = re.sub(r" (?:line \d+ )?and _$", " is never closed", error.message)
            at = min(error.line, len(written))
            faults.append(fault(at, reason, written[at - 1].strip()[:200]))
        roots = [node for node in outermost if isinstance(node.tag, str)]
        yield from faults or [fault(lines[root][0], "there is a second root element") for root in roots[1:2]]

    def _children(self, parent: Any, within: str, depth: int, lines: _Lines) -> Iterator[Record]:
        check_depth(depth)
        name = Namer()
        for element in parent:
            first, opened, last = lines[element]
            if not isinstance(element.tag, str):
                yield comment(_aside(element), within).at(first, last)
            elif (kind := _local(element)) in self.whole:
                yield record(kind, self._key(element), self._everything(element, "", depth), within).at(first, last)
            else:
                key = self._key(element)
                entry = record(kind, key, self._own(element, ""), within)
                entry.end_tag = last
                yield entry.at(first, opened + (element.text or "").rstrip().count("\n") if len(element) else last)
                yield from self._children(element, name(f"{within}/{kind} {key}".strip("/ ")), depth + 1, lines)
            if tail := squeeze(element.tail or ""):
                found = [record("text", "", {"text": tail}, within)] if within else unparsed(element.tail)
                yield from placed(found, element.tail, last)

    def _key(self, element: Any) -> str:
        named = (element.get(key) or element.findtext(f"{{*}}{key}") for key in self.keys)
        return squeeze(next(filter(None, named), ""))

    def _own(self, element: Any, path: str) -> Iterator[tuple[str, str]]:
        parent = element.getparent()
        if declared := set(element.nsmap.values()) - set(parent.nsmap.values()):
            yield f"{path}@xmlns", " ".join(sorted(declared))
        elif _namespace(element) != _namespace(parent):
            yield f"{path}@namespace", _namespace(element)[1:]
        for name, text in element.items():
            yield f"{path}@{_attribute(name)}", self.tidy(name, text)
        if (element.text or "").strip():
            yield path or "text", self.tidy(_local(element), element.text)
        elif path and not len(element) and not element.keys():
            yield path, ""
        if spaces := _spaces(element, self.inline):
            yield f"{path} (spaces)".strip(), spaces

    def _everything(self, element: Any, path: str, depth: int) -> Iterator[tuple[str, str]]:
        check_depth(depth)
        yield from self._own(element, path)
        name = Namer()
        for child in element:
            is_element = isinstance(child.tag, str)
            place = f"{path}/{name(_local(child) if is_element else 'comment')}".lstrip("/")
            yield from self._everything(child, place, depth + 1) if is_element else [(place, squeeze(_aside(child)))]
            if tail := squeeze(child.tail or ""):
                yield f"after {place}", tail


def _aside(node: Any) -> str:
    """A comment's text, or a processing instruction as it is written."""
    return str(node.text or "") if node.tag is etree.Comment else str(node)
