"""Python's other score: what an environment's testing.py says of the files, inside the sandbox."""

import math
from functools import cache
from pathlib import Path

import pandas as pd

from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.delegate.prepare.environments import BINARY, Environment
from llm_decay.delegate.run.sandbox import Outcome, run_python
from llm_decay.delegate.score.history import read_turns
from llm_decay.delegate.settings import Limits
from llm_decay.documents.records import Files

_RESULT = ".result"
_RUNNER = """import base64, pathlib
for path in map(pathlib.Path, {binary!r}):
    path.write_bytes(base64.b64decode(path.read_text().partition(":")[2]))
import testing
result = testing.run_tests({state!r})
pathlib.Path({file!r}).write_text(str(float(result["score"] if isinstance(result, dict) else result)))
"""


def _tested(environment: Environment, files: Files, limits: Limits) -> Outcome:
    """The files lie at the top of the sample's folder, as in the authors' code, and replace nothing in it."""
    folder = environment.folder
    binary = [name for name, text in folder.items() if text.startswith(BINARY)]
    given = folder | {name: text for name, text in files.items() if name != _RESULT and name not in folder}
    return run_python(_RUNNER.format(binary=binary, state=environment.start, file=_RESULT), given, limits, inside=True)


def _score(outcome: Outcome) -> float:
    result = float(pd.to_numeric(outcome.files.get(_RESULT, ""), errors="coerce"))
    return result if 0 <= result <= 1 and not outcome.fault else 0


def run_tests(environment: Environment, files: Files, limits: Limits) -> float:
    """0 where the tests crash, are stopped, or give no number from 0 to 1."""
    return _score(_tested(environment, files, limits))


def score_behaviour(relays: Path, environments: Path, settings: Limits, step: Step) -> None:
    """Write delegate_behaviour.csv, if any environment has tests. Tests that fail their own seed give no score."""
    turns = [turn for turn in read_turns(relays, environments) if turn.ends_a_round_trip and turn.environment.tests]
    by_name = {turn.environment.name: turn.environment for turn in turns}

    @cache
    def of_seed(name: str) -> float:
        outcome = _tested(by_name[name], by_name[name].seed, settings)
        if (result := _score(outcome)) < 1:
            last = outcome.fault or outcome.output.strip().rpartition("\n")[2][:200]
            why = f" They ended with {last!r}." if last else ""
            print(f"{name}: its tests give its own seed {result:g}, so they are not used.{why}")
        return result

    rows = [
        turn.key | {"behaviour": run_tests(turn.environment, turn.after, settings) if sound else math.nan}
        for turn in turns
        for sound in [of_seed(turn.environment.name) == 1]
    ]
    step.facts["round_trips_tested"] = len(rows)
    if rows:
        write_table(pd.DataFrame(rows), step.out / "delegate_behaviour.csv")
