"""Runs every benchmark, each in a fresh process, one after another."""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from benchmarks import arithmetic, chains, documents, llama_cpp, pretraining, screening
from benchmarks import toxicity as toxicity_benchmark
from benchmarks.results import Result
from benchmarks.workload import CHAINS
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table

T = TypeVar("T")


def _alone(function: Callable[..., T], *arguments: Any) -> T:
    """No benchmark inherits another's memory or threads."""
    print(f"Running {function.__module__}.{function.__name__}", flush=True)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def run_benchmarks(
    weights: Path, toxicity: Path, step: Step, medium: Path | None = None, large: Path | None = None
) -> None:
    """Write benchmarks.csv. The ratios are for a CPU, even where there is a GPU."""
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    larger = {name: folder for name, folder in {"360m": medium, "1.7b": large}.items() if folder}
    peer = llama_cpp.build() if larger else None
    calls, our, memory = _alone(chains.ours, weights)
    few, many = (_alone(chains.peak_memory, weights, count) for count in (CHAINS, 10 * CHAINS))
    results = [
        *_alone(chains.against_transformers, weights, calls, our),
        *_alone(chains.against_ctranslate2, weights, calls, our),
        *_alone(toxicity_benchmark.against_detoxify, toxicity, [call.reply for call in calls]),
        *_alone(pretraining.against_trainer, weights),
        *_alone(pretraining.in_bfloat16, weights),
        *(row for name in larger for row in _alone(llama_cpp.against_llama_cpp, name, larger[name], peer)),
        *_alone(arithmetic.against_plain_loop),
        *_alone(documents.at_two_lengths),
        *_alone(documents.on_a_repository),
        *_alone(screening.against_tokenising, weights),
        Result(
            "memory_with_ten_times_the_chains", many, few, "MB", f"short replies; the timed chains took {memory} MB"
        ),
    ]
    table = pd.DataFrame([result.row() for result in results])
    write_table(table, step.out / "benchmarks.csv", digits=4)
    lengths = pd.Series([call.reply_tokens for call in calls])
    step.facts |= {
        "calls": len(calls),
        "reply_tokens": int(lengths.sum()),
        "reply_quartiles": lengths.quantile([0, 0.25, 0.5, 0.75, 1]).tolist(),
    }
    print(table.round(2).to_string(index=False))
