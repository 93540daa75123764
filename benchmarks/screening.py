"""`llm-decay screen` on a million posts, against reading and tokenising them and nothing else."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from tokenizers import Tokenizer

from benchmarks.results import Result
from llm_decay.core.layout import PACKAGE

POSTS = 1_000_000
_WRITERS = {
    "csv": lambda table, path: table.to_csv(path, index=False),
    "jsonl": lambda table, path: table.to_json(path, orient="records", lines=True),
    "parquet": lambda table, path: table.to_parquet(path),
}


def _write(folder: Path) -> None:
    """Each post is 5 to 40 words in a row from our own texts, with its number."""
    words = " ".join(pd.read_csv(PACKAGE / "data" / "entity_texts.csv")["text"]).split()
    random = np.random.default_rng(0)
    spans = zip(random.integers(len(words) - 40, size=POSTS), random.integers(5, 41, POSTS), strict=True)
    texts = [f"{' '.join(words[start : start + count])} {number}" for number, (start, count) in enumerate(spans)]
    for suffix, write in _WRITERS.items():
        write(pd.DataFrame({"text": texts, "likes": random.integers(1000, size=POSTS)}), folder / f"posts.{suffix}")


def _screened(corpus: Path, weights: Path, *options: str) -> tuple[float, float]:
    """Seconds and peak MiB of the whole command."""
    command = [sys.executable, "-m", "llm_decay", "screen", str(corpus), f"--tokenizer={weights}", *options]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        raise RuntimeError(f"llm-decay screen failed on {corpus.name}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def against_tokenising(weights: Path) -> list[Result]:
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        # A child starts with its parent's peak of memory, so the posts are made in a process of their own.
        subprocess.run([sys.executable, "-m", __spec__.name, "--write", scratch], check=True, cwd=PACKAGE.parents[1])
        tokenizer, start = Tokenizer.from_file(str(weights / "tokenizer.json")), time.perf_counter()
        for chunk in pd.read_csv(Path(scratch, "posts.csv"), chunksize=2000):
            tokenizer.encode_batch_fast(list(chunk["text"]))
        bare = time.perf_counter() - start
        for suffix in _WRITERS:
            seconds, memory = _screened(Path(scratch, f"posts.{suffix}"), weights)
            detail = f"{POSTS:,} posts; at most {memory:.0f} MiB"
            results.append(Result(f"screen_{suffix}_vs_tokenising", seconds, bare, "s", detail))
    return results


if __name__ == "__main__":
    if sys.argv[1] == "--write":
        _write(Path(sys.argv[2]))
    else:
        print(*(result.row() for result in against_tokenising(Path(sys.argv[1]))), sep="\n")
