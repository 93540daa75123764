"""SubRip subtitles."""

import re
from collections.abc import Iterator

from pysubs2 import SSAFile
from pysubs2.time import ms_to_str

from llm_decay.documents.domain import Domain
from llm_decay.documents.records import Record, each, fault, layout, record, squeeze

_TIME = r"\d\d?:[0-5]\d:[0-5]\d[,.]\d{3}"
# pysubs2 passes over a cue's number, and over whatever follows its times.
_CUE = re.compile(rf"\s*(?:(\d+)[ \t]*\n)?({_TIME} *--> *{_TIME})(.*)((?s:.*))")


def _cue(text: str) -> Iterator[Record]:
    [(counter, times, settings, words)] = [found.groups() for found in [_CUE.match(text)] if found]
    [event] = SSAFile.from_string(f"1\n{times}\n", format_="srt")
    yield layout(f"number {counter}")
    start, end = (ms_to_str(time, fractions=True) for time in (event.start, event.end))
    # Wrapping is free, but a line that opens with a dash is another speaker's.
    said = "\n".join(map(squeeze, re.split(r"\n(?=[ \t]*(?:<\w>)?-)", words.strip())))
    yield record("cue", "", {"start": start, "end": end, "text": said, "settings": settings.strip() or None})


def _run_together(name: str, text: str, records: list[Record]) -> Record | None:
    found = re.search(rf"(?<=\S)[ \t]*\n(?=\d+\n{_TIME} *-->)", text)
    return fault(text.count("\n", 0, found.end()) + 1, "a blank line is missing before this cue") if found else None


DOMAIN = Domain(
    lambda text: each(_cue, re.split(r"\n(?:[ \t]*\n|(?=\d+\n[\d:,.]+ *-->))", text), text),
    check=_run_together,
    paper=lambda s: (
        0.2 * s.coverage("cue") + 0.4 * s("cue", "text") + 0.25 * s("cue", "start", "end") + 0.15 * s.order()
    ),
)
