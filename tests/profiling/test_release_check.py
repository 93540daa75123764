"""Models that must fail the release check, and one that must pass it."""

import re
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from llm_decay.cli import main
from llm_decay.core.layout import PACKAGE
from llm_decay.core.merging import merged
from llm_decay.core.profile import Record, Section
from llm_decay.profiling.comparison import WORSE, compare_profiles
from llm_decay.profiling.request import Request, prepare
from llm_decay.profiling.sensitivity import detectable
from llm_decay.stats.measures import averaged
from llm_decay.telephone.analyse.retention import of_meaning
from llm_decay.telephone.score.meaning import retention
from llm_decay.workflow.config import load_config
from llm_decay.workflow.plan import plan_profile
from running import run
from stubs import completion, endpoint

pytestmark = pytest.mark.xdist_group("release check")
WRITERS = {
    "faithful": lambda text: f"{text} Indeed.",
    "stock": lambda text: "The weather is fine today.",
    "no-numbers": lambda text: re.sub(r"\d[\d,.]*", "", text) + " Indeed.",
    "halfway": lambda text: text[: len(text) // 2],
    "idle": lambda text: text,
}


@pytest.fixture(scope="module")
def profiles(tmp_path_factory, minilm):
    """Of size 2, with the real embedder."""
    import toys

    def respond(body, number):
        text = body["messages"][-1]["content"].partition("\n\n")[2]
        return completion(WRITERS[body["model"]](text) if text else f"Reply {number}", model=body["model"])

    folder, made = tmp_path_factory.mktemp("check"), {}
    sources = {"minilm": {"path": str(minilm)}, "toxic-bert": {"path": str(toys.save_toxicity_model(folder / "bert"))}}
    with pytest.MonkeyPatch.context() as patch, endpoint(respond) as (address, _):
        patch.chdir(folder)
        patch.setenv("LLM_DECAY_HOME", str(folder))
        for name in WRITERS:
            prepared = prepare(Request(address, size=2, tests="chains", endpoint={"name": name}))
            run(report := plan_profile(load_config(merged(prepared.overrides, {"sources": sources}))))
            made[name] = str(folder / report.folder / "profile.json")
    return made


@pytest.mark.parametrize(
    ("name", "measure"),
    [("stock", "meaning kept"), ("no-numbers", "numbers kept"), ("halfway", "meaning kept"), ("idle", "copies of")],
)
def test_a_model_that_loses_meaning_or_does_nothing_fails(profiles, name, measure):
    result = CliRunner().invoke(main, ["compare-profiles", profiles["faithful"], profiles[name]])
    answer = result.stdout.splitlines()[-1]
    assert (result.exit_code, measure in answer, "better" in answer) == (1, True, False), answer


def test_the_page_has_the_same_chain_side_by_side(profiles):
    CliRunner().invoke(main, ["compare-profiles", profiles["faithful"], profiles["stock"]])
    page = Path("compare-profiles.html").read_text()
    assert page.count(" Indeed. Indeed.</td><td>The weather is fine today.</td>") == 24


def record_of(measures):
    section = Section(test="chains", method="", unit="", work="", statuses={}, measures=measures, beside="")
    return Record(model="", size=2, made_with={}, sections=[section])


def sampled(seed):
    """At random it copies a text, drops a fifth of its words, invents a number, loops or stops."""
    random, links = Random(seed), []
    for name, text in pd.read_csv(PACKAGE / "data" / "entity_texts.csv")[:24].to_numpy():
        start = set(text.split())
        for generation in range(3):
            labels = {"experiment": "main", "task": "rephrase", "start": name, "generation": generation}
            links.append(labels | {"text": text, "meaning": len(start & set(text.split())) / len(start)})
            fewer = " ".join(word for word in text.split() if random.random() > 0.2)
            if not (text := random.choices([text, fewer, f"{fewer} 77", text[:30] * 9, ""], [3, 10, 3, 1, 1])[0]):
                break
    table = pd.DataFrame(links).assign(model="", arm="", repeat=0, usable=True)
    return record_of(list(of_meaning(table.join(retention(table)), 2)))


def test_two_profiles_of_one_sampling_model_pass_19_times_in_20():
    pairs = combinations(map(sampled, range(21)), 2)
    failed = [(compare_profiles(*pair)["outcome"] == WORSE).any() for pair in pairs]
    assert (len(failed), np.mean(failed) <= 0.05) == (210, True)


def test_the_loss_that_is_called_detectable_is_caught_about_four_times_in_five():
    random = np.random.default_rng(0)

    def measure(loss):
        return averaged("Kept", "all", pd.Series(random.normal(60 - loss, 12, 40)).rename(str), "higher")

    size = np.mean([detectable(measure(0), family=1) for _ in range(20)])
    caught = [compare_profiles(record_of([measure(0)]), record_of([measure(size)]))["outcome"][0] for _ in range(100)]
    assert 68 <= caught.count(WORSE) <= 92
