"""Dockerfiles."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress

from dockerfile_parse import DockerfileParser

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import STRING
from llm_decay.documents.records import Record, comment, record, unparsed

_KINDS = {"FROM": "stage", "RUN": "run", "COPY": "copy", "ADD": "copy"} | dict.fromkeys(
    re.split(
        " ", "ARG CMD ENTRYPOINT ENV EXPOSE HEALTHCHECK LABEL MAINTAINER ONBUILD SHELL STOPSIGNAL USER VOLUME WORKDIR"
    ),
    "config",
)


def _arguments(text: str) -> str:
    with suppress(ValueError):
        if text.startswith("["):
            return json.dumps(json.loads(text), ensure_ascii=False)
    return re.sub(rf"({STRING}|'[^'\n]*'?)|\s+", lambda part: part[1] or " ", text).strip()


def _read(text: str) -> Iterator[Record]:
    unread = dict(enumerate(text.split("\n")))
    for entry in DockerfileParser(fileobj=io.BytesIO(text.encode()), env_replace=False).structure:
        if entry["instruction"] == "COMMENT":
            yield comment(entry["value"])
        elif kind := _KINDS.get(entry["instruction"]):
            yield record(kind, "", {"instruction": entry["instruction"], "arguments": _arguments(entry["value"])})
        else:
            continue
        for line in range(entry["startline"], entry["endline"] + 1):
            unread.pop(line, None)
    yield from unparsed("\n".join(unread.values()))


DOMAIN = Domain(
    _read,
    paper=lambda s: (
        (s("stage") ** 0.25 * s.order() ** 0.15 * s("run") ** 0.25 * s("config") ** 0.2 * s("copy") ** 0.15)
        * (0.9 + 0.1 * s("comment"))
    ),
)
