"""The findings as text, the worst first."""

import os
import textwrap
from collections import defaultdict

from llm_decay.core.findings import Finding, Level
from llm_decay.workflow.config import Config

_BEYOND = (
    "Only the run itself shows an account's credit, an option that a provider rejects, the hash of a download, "
    "and whether weights load and tables can be read."
)
# A shorter value is a placeholder for a server that wants none, and would match ordinary words.
_SHORTEST_KEY = 8


def report(findings: list[Finding], config: Config) -> str:
    entries: dict[Level, dict[tuple[str, str], list[str]]] = {level: defaultdict(list) for level in Level}
    for finding in findings:
        entries[finding.level][finding.kind, _without_keys(finding.text, config)].append(finding.subject)
    lines = []
    for level in (level for level in Level if entries[level]):
        lines += [f"{level.value}:"]
        for (kind, text), subjects in entries[level].items():
            noun = kind and f"{kind}{'s' * (len(subjects) > 1)} "
            lines += [_wrapped(noun + ", ".join(subjects), "- ", "  "), _wrapped(text, "    ", "    ")]
        lines += [""]
    stops, unchecked = len(entries[Level.STOP]), sum(map(len, entries[Level.UNCHECKED].values()))
    found = f"{stops} {'fault' if stops == 1 else 'faults'} would" if stops else "Nothing that was checked would"
    rest = f" {unchecked} {'check' if unchecked == 1 else 'checks'} could not be made." if unchecked else ""
    return "\n".join([*lines, f"{found} stop a run at the scale {config.scale}.{rest}", _wrapped(_BEYOND, "", "")])


def _without_keys(text: str, config: Config) -> str:
    """An error from a library or a server may quote one."""
    variables = {"HF_TOKEN", *(getattr(model, "api_key_env", None) or "" for model in config.models.values())}
    for key in sorted((os.environ.get(name, "").strip() for name in variables), key=len, reverse=True):
        text = text.replace(key, "<key>") if len(key) >= _SHORTEST_KEY else text
    return text


def _wrapped(text: str, first: str, rest: str) -> str:
    return textwrap.fill(
        text, 110, initial_indent=first, subsequent_indent=rest, break_long_words=False, break_on_hyphens=False
    )
