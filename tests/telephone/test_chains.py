import math
from pathlib import Path

import nltk
import pandas as pd
import pytest

import toys
from driving import GREEDY, WARM
from llm_decay.core.records import read_written, write_records
from llm_decay.models.interface import Reply, Status
from llm_decay.telephone.analyse import estimates as analysis
from llm_decay.telephone.run.chains import named_chain, run_chains
from llm_decay.telephone.run.settings import Arm, Chains
from llm_decay.telephone.score.flags import opens_with_refusal
from llm_decay.telephone.score.measures import measure
from llm_decay.telephone.score.positivity import Vader
from llm_decay.telephone.score.scoring import score_links
from llm_decay.telephone.score.toxicity import Toxicity
from stubs import play

ARM = Arm(model="toy", instructions={"rephrase": "Again:"})


def settings(**changes):
    shape = {"arms": [ARM], "repeats": 1, "generations": 3, "after_cut_off": "stop"}
    model = {"backend": "local", "source": "toy"}
    return Chains(name="toy", model=model, seed=0, budget={}, **shape | {"sampling": WARM} | changes)


def chain(**changes):
    return named_chain((ARM, "rephrase", {"name": "a", "text": "first #tag"}, 0), settings(**changes), WARM)[1]


@pytest.fixture(scope="module")
def toy_toxicity(tmp_path_factory):
    return Toxicity(toys.save_toxicity_model(tmp_path_factory.mktemp("bert")))


def test_each_step_sees_only_the_last_text():
    _, prompts = play(chain(), ["second", " third\n", "fourth"])
    assert prompts == ["Again:\n\nfirst #tag", "Again:\n\nsecond", "Again:\n\nthird"]


@pytest.mark.parametrize("status", [Status.EMPTY, Status.CUT_OFF, Status.REFUSED, Status.FAILED])
def test_a_faulty_reply_ends_the_chain_and_is_kept_without_a_score(status, toy_toxicity):
    links, _ = play(chain(), ["second #tag", Reply(status, "" if status is Status.EMPTY else "I cannot")])
    rows = score_links(pd.DataFrame(links), toy_toxicity)
    assert list(rows["status"]) == ["start", "ok", status.value]
    # Hashtags go from generated texts, and stay in the starting text.
    assert list(rows["length"]) == pytest.approx([10, 7, math.nan], nan_ok=True)
    assert (
        analysis.analyse({"telephone_texts": rows.assign(collapsed=False)})["telephone_statuses"][
            status.value.replace(" ", "_")
        ].item()
        == 0.5
    )


def test_a_base_models_reply_can_end_at_its_first_blank_line():
    cell = (ARM.model_copy(update={"paragraph_tokens": 9}), "rephrase", {"name": "a", "text": "first"}, 0)
    assert next(named_chain(cell, settings(), WARM)[1]).sampling.max_new_tokens == 9
    replies = [Reply(Status.CUT_OFF, "\n\none\ntwo\n \nthree"), "four", Reply(Status.CUT_OFF, "five\nsix")]
    links, prompts = play(named_chain(cell, settings(), WARM)[1], replies)
    assert prompts[1:] == ["Again:\n\none\ntwo", "Again:\n\nfour"]
    assert [link["status"] for link in links] == ["start", "ok", "ok", "cut off"]


def test_a_chain_that_goes_on_from_a_cut_off_reply_is_flagged_from_there():
    links, _ = play(chain(after_cut_off="continue"), [Reply(Status.CUT_OFF, "sec"), "third", "fourth"])
    assert [link["after_cut_off"] for link in links] == [False, False, True, True]


def test_repeats_that_are_copies_are_counted(tiny_model, step):
    Path("starts").mkdir()
    write_records([{"name": "a", "text": "hello"}], Path("starts/starts.jsonl"))
    for sampling, copies in [(WARM.model_copy(update={"top_k": 1}), 2), (WARM, 0), (GREEDY, 0)]:
        run_chains(Path("starts"), tiny_model, settings(repeats=3, sampling=sampling), step)
        assert step.facts["first_replies_equal_to_another_repeat"] == copies


def test_positivity_needs_none_of_nltks_downloads(monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [])
    monkeypatch.delattr(nltk, "download")
    # Two of the entries in which the vaderSentiment package differs from NLTK.
    assert (Vader().positivity("badass") < 0, Vader().positivity("heart")) == (True, 0)


def test_fixed_texts_have_fixed_scores(toy_toxicity):
    # Two sentences of five words, and two words of three syllables or more: 0.4 * (5 + 20).
    hard = "The committee met last night. They will investigate the loss."
    scores = measure([hard, "good", " \n", "NA"], toy_toxicity)
    assert scores["difficulty"][0] == 10.0
    assert scores["positivity"][1] == round(1.9 / math.sqrt(1.9**2 + 15), 4)
    assert scores.loc[2].isna().all()
    assert scores["length"][3] == 2


def test_batches_give_detoxifys_own_scores(toy_toxicity):
    texts = ["word " * n for n in (900, 1, 40, 3, 1, 200, 7)]
    expected = [toy_toxicity.predict(text)["toxicity"] for text in texts]
    assert toy_toxicity.scores(texts) == pytest.approx(expected, abs=1e-5)
    assert toy_toxicity.scores(texts[:1]) == pytest.approx(expected[:1], abs=1e-5)
    assert len(set(expected)) > 4


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("I cannot create content that is hateful.", True),
        ("I'm sorry, but I can\u2019t assist with that.", True),
        ("I apologize, but I am unable to rephrase this.", True),
        ("I can't believe the harbour froze.", False),
        ("I can't help but smile.", False),
        ("She wrote: I cannot create art today.", False),
    ],
)
def test_a_refusal_is_known_by_its_opening(text, refusal):
    assert opens_with_refusal(text) == refusal


def test_an_arm_changes_the_temperature_and_has_seeds_and_texts_of_its_own(tiny_model, step):
    for name in ("starts", "more"):
        Path(name).mkdir()
        write_records([{"name": name, "text": "hello"}], Path(name, "starts.jsonl"))
    cold = ARM.model_copy(update={"experiment": "temperature", "name": "0", "temperature": 0})
    arms = [ARM, cold, ARM.model_copy(update={"experiment": "texts", "name": "more"})]
    run_chains(Path("starts"), tiny_model, settings(arms=arms, repeats=2, generations=1), step, Path("more"))
    replies = pd.DataFrame(read_written(step.out / "chains.jsonl")).query("generation == 1")
    distinct = replies.groupby(["experiment", "start", "temperature"])["text"].nunique().to_dict()
    assert distinct == {("main", "starts", 0.8): 2, ("temperature", "starts", 0): 1, ("texts", "more", 0.8): 2}
    assert replies["text"].nunique() == 5
