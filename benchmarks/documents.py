"""The scorer's time in each domain, at two lengths, and that of `diff` on a repository."""

import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.results import Result
from benchmarks.samples import SAMPLES
from llm_decay.documents.comparing import compare

# About 10,000 tokens, at the 3 characters a token that structured text has.
_CHARACTERS = 30_000
_FILES, _CHANGED = 2000, 20
_EVERYDAY = ["python", "javascript", "json", "json/yaml", "slides", "toml", "html", "css", "shell", "spreadsheet"]


def _seconds(name: str, entries: int, times: int) -> float:
    """The mean time to score a version in which every tenth entry is another."""
    sample = SAMPLES[name]
    reference = {sample.file: sample.text(range(entries))}
    candidate = {sample.file: sample.text(place if place % 10 else place + entries for place in range(entries))}
    start = time.process_time()
    for _ in range(times):
        compare(name.partition("/")[0], reference, candidate)
    return (time.process_time() - start) / times


def at_two_lengths() -> list[Result]:
    times = {}
    for name, sample in SAMPLES.items():
        entries = _CHARACTERS * 100 // len(sample.text(range(100)))
        # Loads the parser. Then both lengths are timed for about as long, so that they meet the same noise.
        _seconds(name, 1, 1)
        rounds = [(_seconds(name, entries, 10), _seconds(name, 10 * entries, 1)) for _ in range(2)]
        times[name] = min(short for short, _ in rounds), min(long for _, long in rounds)
        print(f"{name}: {times[name][0]:.2f} s, and {times[name][1]:.2f} s with ten times the records", flush=True)
    slowest = max(times, key=lambda name: times[name][0])
    steepest = max(times, key=lambda name: times[name][1] / times[name][0])
    detail = f"{steepest}, the worst domain; the slowest at 10,000 tokens is {slowest}, in {times[slowest][0]:.2f} s"
    return [Result("scorer_with_ten_times_the_records", times[steepest][1], times[steepest][0], "s", detail)]


def _command_seconds(folder: Path, *arguments: str) -> float:
    """The least CPU time of three runs of the whole command, with git's."""
    times = []
    for _ in range(3):
        start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(
            [sys.executable, "-m", "llm_decay", "diff", *arguments], cwd=folder, capture_output=True, check=True
        )
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start)
    return min(times)


def _repository(folder: Path, files: int) -> None:
    """`old`, and `new`, which is a repository whose first 20 files have changed since its commit."""
    samples = [SAMPLES[_EVERYDAY[place % len(_EVERYDAY)]] for place in range(files)]
    names = [f"part{place // 50}/{place}{sample.file}" for place, sample in enumerate(samples)]
    texts = {sample.file: sample.text(range(40)) for sample in samples[: len(_EVERYDAY)]}
    for name, sample in zip(names, samples, strict=True):
        (folder / "old" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "old" / name).write_text(texts[sample.file], encoding="utf-8")
    shutil.copytree(folder / "old", folder / "new")
    settings = ["-c", "user.name=x", "-c", "user.email=x@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start", "--no-verify"]):
        subprocess.run(["git", *settings, *command], cwd=folder / "new", check=True)
    for name, sample in zip(names[:_CHANGED], samples, strict=False):
        (folder / "new" / name).write_text(sample.text([*range(10), 77, *range(12, 40)]), encoding="utf-8")


def on_a_repository() -> list[Result]:
    times = {}
    for files in (_FILES, _CHANGED):
        with tempfile.TemporaryDirectory() as folder:
            _repository(Path(folder), files)
            times[files] = _command_seconds(Path(folder, "new")), _command_seconds(Path(folder), "old", "new")
    detail = f"against HEAD; as two folders, {times[_FILES][1]:.2f} against {times[_CHANGED][1]:.2f} s"
    return [Result("diff_with_unchanged_files", times[_FILES][0], times[_CHANGED][0], "s", detail)]


if __name__ == "__main__":
    print(*(result.row() for result in (*at_two_lengths(), *on_a_repository())), sep="\n")
