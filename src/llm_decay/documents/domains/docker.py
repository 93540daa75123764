"""Dockerfiles."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress

from dockerfile_parse import DockerfileParser

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.code import shell_words
from llm_decay.documents.records import Record, comment, fault, record, unparsed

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
    return shell_words(text)


def _take_heredocs(lines: list[str]) -> Iterator[Record]:
    """Blanks their lines, of which the parser knows nothing. They are a file's content, so every space counts."""
    ends: list[tuple[str, str]] = []
    for at, line in enumerate(lines):
        if ends:
            dash, word = ends[0]
            text = line.lstrip("\t") if dash else line
            ends, lines[at] = ends[text == word :], ""
            yield record("heredoc", "", {"text": text}).at(at + 1)
        elif not line.lstrip().startswith("#"):
            ends = re.findall(r"(?<![<\w])<<(-?)[\"']?([A-Za-z_]\w*)", line)
    yield from (fault(len(lines), f"the heredoc {word} is never closed") for _, word in ends[:1])


def _instructions(lines: list[str]) -> Iterator[Record]:
    unread = dict(enumerate(lines))
    for entry in DockerfileParser(fileobj=io.BytesIO("\n".join(lines).encode()), env_replace=False).structure:
        if entry["instruction"] == "COMMENT":
            found = comment(entry["value"])
        elif kind := _KINDS.get(entry["instruction"]):
            found = record(kind, "", {"instruction": entry["instruction"], "arguments": _arguments(entry["value"])})
        else:
            continue
        yield found.at(entry["startline"] + 1, entry["endline"] + 1)
        for line in range(entry["startline"], entry["endline"] + 1):
            unread.pop(line, None)
    yield from (entry.at(at + 1) for at, line in unread.items() for entry in unparsed(line))


def _read(text: str) -> list[Record]:
    lines = text.split("\n")
    heredocs = list(_take_heredocs(lines))
    return sorted([*heredocs, *_instructions(lines)], key=lambda entry: entry.line)


DOMAIN = Domain(
    _read,
    paper=lambda s: (
        (s("stage") ** 0.25 * s.order() ** 0.15 * s("run") ** 0.25 * s("config") ** 0.2 * s("copy") ** 0.15)
        * (0.9 + 0.1 * s("comment"))
    ),
)
