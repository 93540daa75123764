"""Holds `diff` to the last commits of the repository in this folder: python -m benchmarks.history [COMMITS]"""

import os
import subprocess
import sys
import time

import click

from benchmarks.unreported import unreported
from llm_decay.documents.comparing import compare_document, no_collection
from llm_decay.documents.git import from_git


def _git(*arguments: str) -> str:
    return os.fsdecode(subprocess.check_output(["git", *arguments]))


@click.command(help=__doc__)
@click.argument("commits", type=click.IntRange(1), default=50)
def main(commits: int) -> None:
    start, files, faults, alarms = time.process_time(), 0, 0, 0
    pairs = [line.split()[:2] for line in _git("rev-list", "--parents", f"-{commits}", "HEAD").splitlines()]
    for commit, parent in (pair for pair in pairs if len(pair) == 2):
        with no_collection():
            found = compare_document(from_git(f"{parent}..{commit}")).files
            missed = [f"{file.name}: {what}" for file in found for what in unreported(file)]
        shown = {side.name for file in found if file.findings or file.notes for side in (file.old, file.new) if side}
        listed = _git("diff-tree", "-r", "-z", "--name-only", "--no-renames", parent, commit).split("\0")[:-1]
        missed += [f"{name}: the whole file" for name in listed if name not in shown]
        named = [f"{file.name}:{x.line}: {x.kind}: {x.detail[:80]!r}" for file in found for x in file.damage]
        named += [file.syntax_error for file in found if file.syntax_error]
        for line in (*(f"not reported: {what}" for what in missed), *named):
            print(commit[:7], line, flush=True)
        files, faults, alarms = files + len(listed), faults + len(missed), alarms + len(named)
    seconds = time.process_time() - start
    print(
        f"{len(pairs)} commits, {files} files, {faults} changes not reported, {alarms} alarms, {seconds:.0f} s of CPU"
    )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
