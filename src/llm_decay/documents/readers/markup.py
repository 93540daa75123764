"""XML. A document type is kept as text and never shown to the parser, so no entity is expanded or fetched."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from lxml import etree

from llm_decay.documents.records import Namer, Record, check_depth, comment, record, squeeze, unparsed, value

_DECLARATION = re.compile(r"\s*<\?xml\s([^>]*)\?>")
_DEFAULTS = {("version", "1.0"), ("encoding", "utf-8"), ("standalone", "no")}
_DOCTYPE = re.compile(r"<!DOCTYPE[^\[>]*(?:\[(?s:.*?)(?:\]\s*>|\Z)|>|\Z)")
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(?=[A-Za-z_][\w.-]{0,60};)")


def _local(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _namespace(element: Any) -> str:
    return str(element.tag).rpartition("}")[0]


def _attribute(name: str) -> str:
    """A prefix is the writer's choice, so the last word of the namespace stands for it."""
    namespace, _, local = name.rpartition("}")
    return f"{namespace.rstrip('/#').rpartition('/')[2]}:{local}" if namespace else local


@dataclass(frozen=True)
class Markup:
    """Every element is a record, but an element named in `whole` is one record with all that it holds."""

    whole: Collection[str]
    # The attributes or children that can name an element.
    keys: tuple[str, ...] = ("id", "name")
    tidy: Callable[[str, str], str] = lambda name, text: value(text)

    def __call__(self, text: str) -> Iterator[Record]:
        if declaration := _DECLARATION.match(text):
            text = text[declaration.end() :]
            stated = re.sub(r"(\w+)\s*=\s*['\"]([^'\"]*)['\"]", r"\1=\2", declaration[1].lower()).split()
            if unusual := [pair for pair in stated if tuple(pair.split("=")) not in _DEFAULTS]:
                yield record("declaration", "xml", {"text": " ".join(unusual)})
        for doctype in _DOCTYPE.findall(text):
            yield record("doctype", "", {"text": squeeze(doctype)})
        text = _ENTITY.sub("&amp;", _DOCTYPE.sub("", text))
        parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
        # Inside an element of ours, whatever stands beside the root is read too.
        outermost = etree.fromstring(f"<_>{text.rstrip()}</_>".encode(errors="replace"), parser)
        yield from unparsed(outermost.text or "")
        yield from self._children(outermost, "", 1)
        lines = text.rstrip().split("\n")
        for line in sorted({min(fault.line, len(lines)) for fault in parser.error_log.filter_from_errors()}):
            yield from unparsed(lines[line - 1].strip() or "(a fault on a blank line)")

    def _children(self, parent: Any, within: str, depth: int) -> Iterator[Record]:
        check_depth(depth)
        name = Namer()
        for element in parent:
            if not isinstance(element.tag, str):
                yield comment(_aside(element), within)
            elif (kind := _local(element)) in self.whole:
                yield record(kind, self._key(element), self._everything(element, "", depth), within)
            else:
                key = self._key(element)
                yield record(kind, key, self._own(element, ""), within)
                yield from self._children(element, name(f"{within}/{kind} {key}".strip("/ ")), depth + 1)
            if tail := squeeze(element.tail or ""):
                yield record("text", "", {"text": tail}, within) if within else unparsed(tail)[0]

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
