"""Generation: our runtime against the alternatives, in reply tokens a second."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import baselines
from benchmarks.results import Result
from benchmarks.workload import CHAINS, MODEL, SAMPLING, STEPS, Call, Timing, run_ours
from llm_decay.core.surroundings import peak_memory_mb
from llm_decay.models.loading import load_model, load_tokenizer
from llm_decay.models.local import LocalBackend

_UNIT = "tokens a second"
# One call at a time is so slow that it gets only every so-manieth chain.
_LOOP_STRIDE = 7


def ours(weights: Path) -> tuple[list[Call], Timing, int]:
    """The workload, our time on it, and this process's peak memory."""
    return *run_ours(LocalBackend(MODEL, weights), CHAINS, STEPS), peak_memory_mb()


def peak_memory(weights: Path, chains: int) -> int:
    run_ours(LocalBackend(MODEL, weights), chains, 1, SAMPLING.model_copy(update={"max_new_tokens": 4}))
    return peak_memory_mb()


def _at_best_size(
    engine: Callable[[int], baselines.Engine], sizes: list[int], calls: list[Call]
) -> tuple[Timing, int, str]:
    """Every size runs the second step, whose prompts are typical. The fastest then runs the other steps."""
    trial = [call for call in calls if call.step == 1]
    timings = {size: baselines.timed(engine(size), trial) for size in sizes}
    best = max(timings, key=lambda size: timings[size].rate)
    tried = ", ".join(f"{size}: {timing.rate:.0f}" for size, timing in timings.items())
    rest = baselines.timed(engine(best), [call for call in calls if call.step != 1])
    return timings[best] + rest, best, f"batch {best}; tokens a second on one step, by size: {tried}"


def against_transformers(weights: Path, calls: list[Call], our: Timing) -> list[Result]:
    model = load_model(weights, "cpu")
    one_step = [call for call in calls if call.step == 1]

    def results() -> Iterator[tuple[str, Timing, str]]:
        some = [call for call in calls if call.chain % _LOOP_STRIDE == 0]
        yield "chains_vs_loop", baselines.timed(baselines.batches(model, 1), some), f"every {_LOOP_STRIDE}th chain"
        timing, size, detail = _at_best_size(lambda size: baselines.batches(model, size), [17, 33, 66], calls)
        yield "chains_vs_batches", timing, detail
        static = baselines.batches(model, size, cache_implementation="static")
        yield "chains_vs_static_cache", baselines.timed(static, one_step), f"batch {size}; one step"
        yield (
            "chains_vs_continuous_batching",
            baselines.timed(baselines.continuous_batching(model), one_step),
            "one step",
        )

    return [Result(name, our.rate, timing.rate, _UNIT, detail) for name, timing, detail in results()]


def against_ctranslate2(weights: Path, calls: list[Call], our: Timing) -> list[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        engine = baselines.int8_ctranslate2(weights, Path(scratch), load_tokenizer(weights))
        timing, _, detail = _at_best_size(engine, [8, 17, 33], calls)
    return [Result("chains_vs_ctranslate2", our.rate, timing.rate, _UNIT, detail)]
