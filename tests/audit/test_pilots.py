from types import SimpleNamespace

import pandas as pd
import pytest

from llm_decay.audit.claims import Paper
from llm_decay.audit.manifest import Progress
from llm_decay.audit.pilots import counted, with_pilots

PAPER = Paper(study="telephone", title="T", authors="A", arxiv=None, pilots={"small": "big"}, claims=[])
ROWS = [("both", "small"), ("both", "big"), ("early", "small"), ("never", None)]
VERDICTS = pd.DataFrame(ROWS, columns=["claim", "run"]).assign(study="telephone")


def big(finished):
    progress = Progress(parts=["a", "b"], finished=finished)
    part = SimpleNamespace(analysis=SimpleNamespace(study="telephone"), progress=progress)
    return SimpleNamespace(manifest=SimpleNamespace(run="big", parts=[part]))


@pytest.mark.parametrize("runs", [[], [big(1)]])
def test_a_pilot_counts_until_its_run_is_whole(runs):
    marked = with_pilots(VERDICTS, [PAPER], runs)
    assert (marked["pilot_for"].isna().all(), len(counted(marked))) == (True, 4)


def test_it_then_counts_only_for_claims_that_the_run_has_no_row_for():
    marked = with_pilots(VERDICTS, [PAPER], [big(2)])
    assert list(marked["pilot_for"].notna()) == [True, False, True, False]
    assert list(counted(marked).index) == [1, 2, 3]
