"""The scorer's time in each domain, at two lengths."""

import time

from benchmarks.results import Result
from benchmarks.samples import SAMPLES
from llm_decay.documents.comparing import compare

# About 10,000 tokens, at the 3 characters a token that structured text has.
_CHARACTERS = 30_000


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


if __name__ == "__main__":
    print(*(result.row() for result in at_two_lengths()))
