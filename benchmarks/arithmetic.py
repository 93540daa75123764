"""The arithmetic trainer against a plain loop, from drawing the examples to the last test.

On a GPU machine with only torch, NumPy and PyYAML:

    PYTHONPATH=src python -m benchmarks.arithmetic --scale gpu
"""

import argparse
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import torch

from benchmarks.plain_trainer import PlainLearner
from benchmarks.results import Result
from llm_decay.arithmetic.prepare.datasets import draw_sets
from llm_decay.arithmetic.run.by_hand import load_hyperparameters
from llm_decay.arithmetic.run.hyperparameters import Hyperparameters
from llm_decay.arithmetic.run.learner import FromNothing
from llm_decay.arithmetic.run.loop import Training


def against_plain_loop(scale: str = "cpu", tests: int = 2) -> list[Result]:
    """The scale's reversed addition, cut short after `tests` tests. The plain loop's time does not include drawing."""
    whole = load_hyperparameters(scale, "reversed", None)
    steps = tests * whole.evaluation.every
    hparams = replace(whole, data=replace(whole.data, validation=0), training=replace(whole.training, steps=steps))
    device = "cuda" if torch.cuda.is_available() else "cpu"
    started = time.perf_counter()
    sets = draw_sets(hparams.task, hparams.data)
    learner = FromNothing(hparams, sets, device)
    preparing = time.perf_counter() - started
    plain = PlainLearner(hparams, sets, learner.model.state_dict(), device)
    if device == "cuda":
        # Compiling is paid once in a run of hours.
        _timed(learner, replace(hparams, training=replace(hparams.training, steps=3)))
        learner.model.load_state_dict(plain.model.state_dict())
    (ours, our_loss), (theirs, their_loss) = (_timed(one, hparams) for one in (learner, plain))
    if abs(our_loss - their_loss) > 0.03:
        raise RuntimeError(f"The two loops learned differently: losses of {our_loss:.3f} and {their_loss:.3f}.")
    samples = steps * hparams.training.batch_size
    detail = f"{steps} steps and {tests + 1} tests; last training losses {our_loss:.3f} and {their_loss:.3f}"
    name = "arithmetic_cpu" if device == "cpu" else "arithmetic_gpu"
    return [Result(name, samples / (preparing + ours), samples / theirs, "samples a second", detail)]


def _timed(learner: FromNothing | PlainLearner, hparams: Hyperparameters) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        training = Training(learner, hparams, "", Path(folder))
        training.run()
        return time.perf_counter() - started, training.rows[-1][1]["loss"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The arithmetic trainer against a plain loop.")
    parser.add_argument("--scale", default="cpu")
    parser.add_argument("--tests", type=int, default=2, help="how many of the scale's tests to train for")
    given = parser.parse_args()
    print(against_plain_loop(given.scale, given.tests)[0].row())
