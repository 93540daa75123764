"""Files of environment variables. Nothing in them is expanded."""

import io
import re
from collections.abc import Iterator

from dotenv.parser import parse_stream

from llm_decay.documents.domain import Domain
from llm_decay.documents.ordering import uses
from llm_decay.documents.readers.code import take_comments
from llm_decay.documents.records import Namer, Record, located, placed, record, unparsed

_QUOTED = r"""=[ \t]*(?:"(?:\\.|[^"\\])*"|'[^']*')"""


def _read(text: str) -> Iterator[Record]:
    name, bindings = Namer(), list(parse_stream(io.StringIO(text)))
    for binding, (written, line) in zip(
        bindings, located((one.original.string for one in bindings), text), strict=True
    ):
        code, comments = take_comments(written, r"(?<!\S)#.*", _QUOTED)
        if binding.error or (binding.key and binding.value is None):
            yield from placed(unparsed(written), written, line)
            continue
        if binding.key:
            fields = {
                "value": binding.value,
                "exported": "yes" if re.match(r"\s*export\s", code) else None,
                "in single quotes": "yes" if re.search(r"=\s*'[^']*\$", code) else None,
            }
            yield from placed([record("variable", name(binding.key), fields)], written, line)
        yield from placed(comments, written, line)


DOMAIN = Domain(
    _read,
    paper=None,
    ordered=[],
    dependencies=uses(lambda entry: entry.key, lambda entry: re.findall(r"\$\{?(\w+)", entry.fields.get("value", ""))),
)
