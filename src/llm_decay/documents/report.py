"""A comparison, for a person at a terminal or for a program."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from llm_decay.core.plurals import counted
from llm_decay.documents.comparing import Comparison
from llm_decay.documents.explaining import Compared
from llm_decay.documents.findings import Detail, Finding, visible
from llm_decay.documents.matching import ALTERED, INVENTED, MISSING
from llm_decay.documents.notes import Note
from llm_decay.documents.records import CODE, Record
from llm_decay.documents.words import Excerpt

_LOOKS = {ALTERED: ("~", "yellow"), MISSING: ("-", "red"), INVENTED: ("+", "green")}
# Unless all is asked for. The files share the characters, and each gets at least the smaller number.
_CHARACTERS, _LEAST_CHARACTERS = 30_000, 400
_WIDTH, _LINES_OF_A_FINDING, _NOTES_OF_A_KIND = 300, 40, 5
_TITLE, _USUAL_LINE = 60, 80
_BRANCHES = ("cases", "finalbody", "handlers", "orelse")


def printable(text: str) -> str:
    """A document may hold control characters, which a terminal would obey."""
    return text if text.isprintable() else "".join(x if x.isprintable() else ascii(x)[1:-1] for x in text)


def _marked(excerpt: Excerpt) -> str:
    """As `git diff --word-diff` marks words."""
    return "".join(
        part if isinstance(part, str) else f"[-{part[0]}-]" * bool(part[0]) + f"{{+{part[1]}+}}" * bool(part[1])
        for part in excerpt.parts
    )


def _record(entry: Record | None) -> dict[str, Any] | None:
    if not entry:
        return None
    return {"kind": entry.kind, "key": entry.key, "within": entry.within, "fields": visible(entry), "line": entry.line}


def _place(file: Compared, found: Finding | Note) -> dict[str, Any]:
    lines = {"line": found.new_line or found.old_line, "old_line": found.old_line, "new_line": found.new_line}
    paths = {"old_file": file.old and file.old.path, "new_file": file.new and file.new.path}
    return {"file": file.name, **paths, **{name: line or None for name, line in lines.items()}}


def _finding_as_json(file: Compared, finding: Finding) -> dict[str, Any]:
    change = finding.change
    words = [{"field": x.label or None, "line": x.line or None, "marked": _marked(x.excerpt)} for x in finding.details]
    return (
        _place(file, finding)
        | {"outcome": change.outcome, "note": change.note, "old": finding.old, "new": finding.new, "words": words}
        | {"before": _record(change.before), "after": _record(change.after)}
    )


def _note_as_json(file: Compared, note: Note) -> dict[str, Any]:
    old, new = (note.excerpt.side(side) if note.excerpt.changes else None for side in (0, 1))
    return _place(file, note) | {"kind": note.kind, "text": _marked(note.excerpt), "old": old, "new": new}


def as_json(comparison: Comparison) -> dict[str, Any]:
    files = comparison.files
    return {
        "syntax_errors": [
            {"file": file.new_path, "line": fault.line, "text": file.syntax_error}
            for file in files
            if (fault := file.scored.fault)
        ],
        "score": comparison.score,
        **comparison.counts,
        "paper_like": comparison.paper_like,
        "domains": comparison.domains,
        "warnings": comparison.warnings,
        "damage": [{"file": file.new_path, **vars(damage)} for file in files for damage in file.damage],
        "changes": [_finding_as_json(file, finding) for file in files for finding in file.findings],
        "notes": [_note_as_json(file, note) for file in files for note in file.notes],
    }


class Writer:
    """Lines with colours. Unless the report is `whole`, whatever is cut is counted."""

    def __init__(self, comparison: Comparison, whole: bool) -> None:
        self.comparison, self.whole, self.is_cut = comparison, whole, False
        self.files = [file for file in comparison.files if file.findings or file.notes]
        self._room, self._files_left = _CHARACTERS, len(self.files)

    def _cut(self, what: str) -> str:
        self.is_cut = True
        return f"... {what}"

    def _text(self, text: str) -> str:
        if self.whole or len(text) <= _WIDTH:
            return printable(text)
        return printable(text[:_WIDTH]) + self._cut(f"({len(text) - _WIDTH:,} more characters)")

    def _excerpt(self, excerpt: Excerpt) -> list[str]:
        lines = [""]
        for part in excerpt.parts:
            if isinstance(part, str):
                lines[-1] += self._text(part)
                continue
            for text, form, colour in ((part[0], "[-{}-]", "red"), (part[1], "{{+{}+}}", "green")):
                # A change of white space alone stays on its line.
                pieces = text.removesuffix("\n").split("\n") if text.strip() else [text] * bool(text)
                for at, piece in enumerate(pieces):
                    lines += [""] * bool(at)
                    lines[-1] += click.style(form.format(self._text(piece)), fg=colour) if piece else ""
                lines += [""] * (text.endswith("\n") and bool(text.strip()))
        return [line for line in lines if line]

    def _detail(self, detail: Detail, finding: Finding) -> list[str]:
        parts, label = detail.excerpt.parts, printable(detail.label)
        if len(parts) == 1 and isinstance(parts[0], tuple):
            if label:
                old, new = (self._text(text) or "(none)" for text in parts[0])
                return [f"{label}: {click.style(old, fg='red')} -> {click.style(new, fg='green')}"]
            if finding.change.outcome != ALTERED and not parts[0][finding.change.outcome == MISSING]:
                text = "".join(parts[0]).strip("\n").expandtabs(4)
                text = text.lstrip(" ") if len(finding.details) == 1 and "\n" not in text else text
                return [click.style(self._text(x), fg=_LOOKS[finding.change.outcome][1]) for x in text.split("\n")]
        label = label or (f"line {detail.line}" if detail.line else "")
        first, *rest = self._excerpt(detail.excerpt) or [""]
        return [f"{label}: {first}" if label else first, *(f"  {line}" for line in rest)]

    def _limited(self, lines: list[str], most: int = _LINES_OF_A_FINDING) -> list[str]:
        if self.whole or len(lines) <= most:
            return lines
        return [*lines[:most], self._cut(counted(len(lines) - most, "more line"))]

    def _finding(self, file: Compared, finding: Finding) -> list[str]:
        change, (sign, colour) = finding.change, _LOOKS[finding.change.outcome]
        where = _where(file.new_path, finding.new_line) if change.after else _where(file.old_path, finding.old_line)
        body = self._limited([line for detail in finding.details for line in self._detail(detail, finding)])
        entry, is_short = change.record, change.outcome != ALTERED and len(body) == 1 and bool(click.unstyle(body[0]))
        fields = visible(entry)
        is_named = not body or (change.outcome == ALTERED and len(fields) > 1 and "text" not in fields)
        name = _shortened(entry.key or ", ".join(fields.values()) * (is_named and not entry.reason))
        title = " ".join(filter(None, [entry.kind, name, _holder(entry)]))
        remark = finding.remark and f", {self._text(finding.remark)}"
        head = click.style(f"{sign} {where} {printable(title)}{remark}", fg=colour)
        return [f"{head}: {body[0]}"] if is_short else [head, *(f"    {line}" for line in body)]

    def _whole_file(self, file: Compared, most: int) -> list[str]:
        outcome, version = (MISSING, file.old) if file.old else (INVENTED, file.new)
        assert version
        sign, colour = _LOOKS[outcome]
        size = counted(len(file.findings), "record") if file.is_text else counted(version.size, "byte")
        lines = version.text.expandtabs(4).splitlines() if file.is_text else []
        body = self._limited([click.style(self._text(line), fg=colour) for line in lines if line.strip()], most)
        head = f"{sign} {printable(version.path)}: {'deleted' if file.old else 'new'} file, {size}"
        return [click.style(head, fg=colour), *(f"    {line}" for line in body)]

    def _notes(self, file: Compared) -> Iterator[str]:
        seen: Counter[str] = Counter()
        for note in file.notes:
            seen[note.kind] += 1
            if self.whole or seen[note.kind] <= _NOTES_OF_A_KIND:
                first, *rest = self._limited(self._excerpt(note.excerpt)) or [""]
                yield click.style(f"note {_where(file.new_path, note.new_line)} {note.kind}: ", fg="cyan") + first
                yield from (f"    {line}" for line in rest)
        for kind, count in seen.items():
            if not self.whole and count > _NOTES_OF_A_KIND:
                yield self._cut(
                    f"{counted(count - _NOTES_OF_A_KIND, 'more note')} on {printable(file.new_path)}: {kind}"
                )

    def _findings(self, file: Compared, room: int) -> Iterator[str]:
        for done, finding in enumerate(file.findings):
            if room < 0 and not self.whole:
                left = Counter(one.change.outcome for one in file.findings[done:])
                kinds = ", ".join(f"{count:,} {outcome}" for outcome, count in left.items())
                yield self._cut(f"{counted(left.total(), 'more change')} in {printable(file.new_path)}: {kinds}")
                return
            yield from (lines := self._finding(file, finding))
            room -= _length(lines)

    def of_file(self, file: Compared) -> list[str]:
        room = max(self._room // max(self._files_left, 1), _LEAST_CHARACTERS)
        if not (file.old and file.new):
            lines = self._whole_file(file, min(room // _USUAL_LINE, _LINES_OF_A_FINDING))
        elif not file.is_text and file.scored.fault:
            lost = counted(len(file.findings) - 1, "record")
            lines = [click.style(f"- {printable(file.old_path)}: none of its {lost} can be read now", fg="red")]
        else:
            lines = list(self._findings(file, room))
        lines += self._notes(file)
        self._room, self._files_left = self._room - _length(lines), self._files_left - 1
        return lines

    def problems(self) -> Iterator[str]:
        """Files that no longer parse, and then the damage that has a name."""
        yield from (self._text(file.syntax_error) for file in self.comparison.files if file.syntax_error)
        for file in self.comparison.files:
            totals, seen = Counter(damage.kind for damage in file.damage), Counter[str]()
            for damage in file.damage:
                seen[damage.kind] += 1
                if self.whole or seen[damage.kind] <= 2:
                    more = totals[damage.kind] - 2 if seen[damage.kind] == 2 and not self.whole else 0
                    rest = f" {self._cut(f'and {more:,} more')}" if more else ""
                    yield f"{_where(file.new_path, damage.line)}: {damage.kind}: {self._text(damage.detail)}{rest}"

    def summary(self) -> str:
        comparison = self.comparison
        if not comparison.files:
            return "No file has changed."
        counts = ", ".join(f"{count:,} {outcome}" for outcome, count in comparison.counts.items())
        # Rounded down, so that only an intact document shows 1.
        score = int(comparison.score * 1000 + 1e-9) / 1000
        formats = ", ".join(dict.fromkeys(file.format for file in comparison.files))
        notes = sum(len(file.notes) for file in self.files)
        return f"Score {score:.3f} as {formats}: {counts}." + f" {counted(notes, 'note')}, not counted." * bool(notes)


def _length(lines: list[str]) -> int:
    return sum(len(click.unstyle(line)) for line in lines)


def _where(path: str, line: int) -> str:
    return printable(path) + f":{line}" * bool(line)


def _holder(entry: Record) -> str:
    """Of a statement, the definitions that hold it are enough."""
    names = entry.within.split("/")
    names = [name for name in names if name.isidentifier() and name not in _BRANCHES] if CODE in entry.fields else names
    return f"(in {_shortened('/'.join(names))})" if any(names) else ""


def _shortened(text: str) -> str:
    return text if len(text) <= _TITLE else f"{text[:_TITLE]}..."


def as_lines(comparison: Comparison, whole: bool = False) -> Iterator[str]:
    writer = Writer(comparison, whole)
    yield from (click.style(line, fg="red", bold=True) for line in writer.problems())
    for file in writer.files:
        yield from writer.of_file(file)
    yield from ["This report is cut. --all shows the rest."] if writer.is_cut else []
    yield click.style(writer.summary(), bold=True)
