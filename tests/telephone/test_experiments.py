from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from driving import WARM
from llm_decay.core.errors import UserError
from llm_decay.models.interface import Reply, Status
from llm_decay.models.scheduler import Scheduler
from llm_decay.models.store import ReplyStore
from llm_decay.telephone.prepare.arms import arms_of, mixed_arms
from llm_decay.telephone.run.mixed import take_turns
from llm_decay.telephone.run.settings import MixedChains
from llm_decay.telephone.score.similarity import pairs_table
from llm_decay.workflow.config import load_config
from llm_decay.workflow.plan import plan_study
from stubs import Scripted

PAPER = load_config({"scale": "paper"}).telephone


def test_the_paper_scale_has_every_arm_of_the_paper():
    assert (len(PAPER.models), PAPER.repeats, PAPER.generations) == (6, 5, 50)
    arms = arms_of(PAPER, "llama-3-8b")
    assert Counter(arm.experiment for arm in arms) == {
        "main": 1,
        "temperature": 4,
        "texts": 1,
        "wording": 5,
        "freedom": 5,
    }
    worded = [
        text for arm in arms if arm.experiment in ("main", "wording", "freedom") for text in arm.instructions.values()
    ]
    assert len(set(worded)) == 3 + 15 + 5
    assert sum(corpus.per_property * len(corpus.properties) for corpus in PAPER.experiments.texts.corpora) == 100
    assert [(arm.model, arm.experiment) for arm in arms_of(PAPER, "mixtral-8x7b-base")] == [("mixtral-8x7b", "base")]


def test_choosing_other_models_leaves_out_the_experiments_on_the_old_ones():
    planned = plan_study(load_config({"telephone": {"models": ["smollm2-360m"]}}), "telephone")
    assert [job.name for job in planned.rows.upstream() if job.step == "telephone_score"] == ["smollm2-360m"]
    assert not {"mixed.png", "base.png", "temperatures.png"} & {job.main for job in planned.figures}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"experiments": {"temperature": {"models": ["smolm"]}}}, "telephone.experiments: 'smolm' is not defined"),
        ({"experiments": {"mixed": [["smollm2-135m", "smollm2-135m"]]}}, "paired with itself"),
        ({"experiments": {"freedom": {"task": "translate"}}}, "'translate' has no entry"),
        ({"texts": None}, "no starting texts"),
        ({"corpora": [{"source": "nothing", "properties": ["length"]}]}, "'nothing' is not defined"),
    ],
)
def test_a_bad_experiment_is_refused_before_any_job(changes, message):
    with pytest.raises(UserError, match=message):
        load_config({"telephone": changes})


def test_two_models_take_strict_turns_and_a_second_run_asks_nothing():
    def signing(name):
        def answer(request, seed):
            text = request.messages[0]["content"].rpartition("\n")[2]
            return Reply(Status.EMPTY) if text == "stopa" else Reply(Status.OK, text + name)

        return Scripted(answer, identity=name)

    shared = {"model": {"backend": "local", "source": "toy"}, "sampling": WARM, "seed": 0, "budget": {}}
    arms, writers = mixed_arms(PAPER, ("a", "b")), [{"name": name} | shared for name in "ab"]
    settings = MixedChains(arms=arms, writers=writers, repeats=1, generations=3, after_cut_off="stop")
    cells = [(arm, "continue", {"name": text, "text": text}, 0) for arm in arms for text in ("go", "stop")]
    for calls in (11, 0):
        with closing(ReplyStore(Path("replies"))) as store:
            schedulers = {name: Scheduler(signing(name), store, 0) for name in "ab"}
            ends = {
                (links[0]["model"], links[0]["text"]): links[-1]["text"]
                for links in take_turns(cells, schedulers, settings)
            }
        assert ends == {("a", "go"): "goaba", ("b", "go"): "gobab", ("a", "stop"): "", ("b", "stop"): "stopbab"}
        assert sum(len(scheduler.backend.calls) for scheduler in schedulers.values()) == calls


def test_pairs_average_over_chains_and_leave_out_those_that_ended_early():
    angles = {"a": 0, "b": 1, "c": 2, "a1": 0.1, "a2": 0.5, "b1": 0.3}
    links = pd.DataFrame(
        {"model": "m", "task": "t", "experiment": "main", "usable": True, "start": text[0], "text": text}
        | {"generation": 5 * (len(text) - 1)}
        for text in angles
    )
    table = pairs_table(links, 5, lambda texts: [[np.cos(angles[text]), np.sin(angles[text])] for text in texts])
    found = table.set_index(["start", "other"])[["pairs", "first", "last"]]
    assert list(found.loc["a", "a"]) == pytest.approx([1, 1, np.cos(0.4)])
    assert list(found.loc["a", "b"]) == pytest.approx([2, np.cos(1), np.cos(0.2)])
    assert list(found.loc["a", "c"]) == pytest.approx([0, np.cos(2), np.nan], nan_ok=True)
