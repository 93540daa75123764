"""UN/EDIFACT: a record for each segment."""

import re
from collections.abc import Iterator

from pydifact.control import Characters
from pydifact.token import Token
from pydifact.tokenizer import Tokenizer

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Record, each, placed, record, unparsed

_KINDS = {"UNH": "message", "LIN": "item"}


def _read(text: str) -> Iterator[Record]:
    whole, text, characters = text, text.lstrip(), Characters()
    if re.match("UNA.{6}", text):
        characters = Characters.from_str(text[:9])
        yield from placed([record("separators", "UNA", {"characters": text[3:9]})], whole[: len(whole) - len(text) + 1])
        text = text[9:]

    def segment(written: str) -> Iterator[Record]:
        element, component, fields = 0, 1, {}
        for token in Tokenizer().get_tokens(written.strip(), characters):
            if token.type == Token.Type.DATA_SEPARATOR:
                element, component = element + 1, 1
            elif token.type == Token.Type.COMPONENT_SEPARATOR:
                component += 1
            elif token.type == Token.Type.CONTENT:
                fields[f"{element}.{component}" if element else "tag"] = token.value
        is_segment = re.fullmatch(r"[A-Z][A-Z\d]{2}", fields["tag"])
        yield from [record(_KINDS.get(fields["tag"], "segment"), "", fields)] if is_segment else unparsed(written)

    escape, end = re.escape(characters.escape_character), re.escape(characters.segment_terminator)
    yield from each(segment, re.findall(rf"(?:{escape}.|[^{end}])*{end}?", text), whole)


DOMAIN = Domain(
    _read,
    paper=lambda s: (
        s.coverage("message") ** 2 * s.coverage("item") ** 1.5 * (0.2 * s("message") + 0.8 * s("item, segment"))
    ),
)
