"""The tools with which a model edits a workspace. Only `run_python` leaves this process."""

import json
from typing import Any

from llm_decay.delegate.prepare.environments import TESTS
from llm_decay.delegate.prepare.names import is_safe
from llm_decay.delegate.run.sandbox import run_python
from llm_decay.delegate.settings import Limits
from llm_decay.documents.records import MOST_CHARACTERS, Files
from llm_decay.models.interface import Tool

PROTECTED = ("__init__.py", TESTS)
# Name: what it does, and the type of each argument.
_TOOLS: dict[str, tuple[str, dict[str, type]]] = {
    "read_file": ("Show a file's text.", {"filename": str}),
    "write_file": ("Create a file, or replace all of its text.", {"filename": str, "content": str}),
    "delete_file": ("Remove a file.", {"filename": str}),
    "run_python": ("Run a script. The files are in ./workspace/, and its changes there are kept.", {"code": str}),
    "finish": ("Say that the request is carried out.", {}),
    "replace": ("Replace a passage that stands exactly once in a file.", {"filename": str, "old": str, "new": str}),
    "insert": ("Add text after a line; 0 is the top of the file.", {"filename": str, "line": int, "text": str}),
}
OFFERED = {"tools": list(_TOOLS)[:5], "edit-tools": list(_TOOLS)}


def schemas(editor: str) -> list[Tool]:
    def schema(name: str) -> Tool:
        description, arguments = _TOOLS[name]
        types = {label: {"type": "integer" if kind is int else "string"} for label, kind in arguments.items()}
        parameters = {"type": "object", "properties": types, "required": list(arguments)}
        return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}

    return list(map(schema, OFFERED[editor]))


class _Mistake(Exception):
    """The model is told, and may try again."""


class Workspace:
    def __init__(self, files: Files, editor: str, limits: Limits) -> None:
        self.files, self._offered, self._limits = dict(files), OFFERED[editor], limits
        self.read: set[str] = set()
        self.acted = self.finished = False

    def call(self, name: str, arguments: str) -> str:
        try:
            if name not in self._offered:
                raise _Mistake(f"there is no tool {name!r}")
            return str(getattr(self, f"_{name}")(**self._checked(name, arguments)))
        except _Mistake as mistake:
            return f"Error: {mistake}."

    def _checked(self, name: str, arguments: str) -> dict[str, Any]:
        try:
            given = json.loads(arguments or "{}")
        except (ValueError, RecursionError):
            raise _Mistake("the arguments are not valid JSON") from None
        for label, kind in (wanted := _TOOLS[name][1]).items():
            if not isinstance(given, dict) or type(given.get(label)) is not kind:
                raise _Mistake(f"{name} needs {label}, as {'a whole number' if kind is int else 'a string'}")
        checked = {label: given[label] for label in wanted}
        if "filename" in checked:
            file = checked["filename"] = checked["filename"].removeprefix("./").removeprefix("workspace/")
            if not is_safe(file):
                raise _Mistake("a file's name must be a plain path inside the workspace")
            if file in PROTECTED and name != "read_file":
                raise _Mistake(f"{file} may not be changed")
            if file not in self.files and name != "write_file":
                raise _Mistake(f"there is no file {file}")
        return checked

    def _read_file(self, filename: str) -> str:
        self.read.add(filename)
        return self.files[filename]

    def _write_file(self, filename: str, content: str) -> str:
        if len(content) > MOST_CHARACTERS:
            raise _Mistake("the file would be too large")
        self.files[filename], self.acted = content, True
        return f"Wrote {filename}."

    def _delete_file(self, filename: str) -> str:
        del self.files[filename]
        return f"Removed {filename}."

    def _replace(self, filename: str, old: str, new: str) -> str:
        if not old or (count := self.files[filename].count(old)) != 1:
            raise _Mistake(f"the passage stands {count if old else 0} times in {filename}, and must stand once")
        return self._write_file(filename, self.files[filename].replace(old, new))

    def _insert(self, filename: str, line: int, text: str) -> str:
        lines = self.files[filename].removesuffix("\n").split("\n") if self.files[filename] else []
        if not 0 <= line <= len(lines):
            raise _Mistake(f"{filename} has {len(lines)} lines")
        return self._write_file(filename, "\n".join([*lines[:line], text.removesuffix("\n"), *lines[line:], ""]))

    def _run_python(self, code: str) -> str:
        outcome = run_python(code, self.files, self._limits)
        protected = {name: text for name, text in self.files.items() if name in PROTECTED}
        self.files = {name: text for name, text in outcome.files.items() if name not in PROTECTED} | protected
        self.acted = True
        return outcome.output + (f"\nThe script was stopped: {outcome.fault}." if outcome.fault else "") or "No output."

    def _finish(self) -> str:
        if not self.acted:
            raise _Mistake("nothing has been written yet")
        self.finished = True
        return "Done."
