import io
import json
import math
import pickle
import re
import tarfile
from pathlib import Path

import nltk
import numpy as np
import pandas as pd
import pytest

import toys
from driving import GREEDY, WARM
from llm_decay.errors import UserError
from llm_decay.models.interface import Reply, Status
from llm_decay.records import read_written, write_records
from llm_decay.telephone import analysis
from llm_decay.telephone.attractors import fit_attractor
from llm_decay.telephone.chains import named_chain, run_chains
from llm_decay.telephone.positivity import Vader
from llm_decay.telephone.scoring import measure, score_links, textstat, without_hashtags
from llm_decay.telephone.settings import Chains, Starts
from llm_decay.telephone.starts import prepare_starts, shorten
from llm_decay.telephone.toxicity import Toxicity
from stubs import play


def settings(**changes):
    shape = {"instructions": {"rephrase": "Again:"}, "repeats": 1, "generations": 3, "after_cut_off": "stop"}
    model = {"backend": "local", "source": "toy"}
    return Chains(name="toy", model=model, seed=0, budget={}, **shape | {"sampling": WARM} | changes)


def chain(**changes):
    return named_chain("rephrase", {"name": "a", "text": "first #tag"}, 0, settings(**changes))[1]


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
        analysis.analyse({"telephone_texts": rows})["telephone_statuses"][status.value.replace(" ", "_")].item() == 0.5
    )


def test_a_chain_that_goes_on_from_a_cut_off_reply_is_flagged_from_there():
    links, _ = play(chain(after_cut_off="continue"), [Reply(Status.CUT_OFF, "sec"), "third", "fourth"])
    assert [link["after_cut_off"] for link in links] == [False, False, True, True]


def test_repeats_that_are_copies_are_counted(tiny_model, step):
    Path("starts").mkdir()
    write_records([{"name": "a", "text": "hello"}], Path("starts/starts.jsonl"))
    for sampling, copies in [(GREEDY, 2), (WARM, 0)]:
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


class _OnlyNumbers(pickle.Unpickler):
    def find_class(self, module, name):
        if (module, name) == ("numpy", "dtype"):
            return np.dtype
        if (module, name) == ("numpy.core.multiarray", "scalar"):
            return np._core.multiarray.scalar
        raise pickle.UnpicklingError(f"{module}.{name}")


def test_our_scores_are_the_authors(shared_data, toxic_bert):
    cell = r"telephone/Results/Meta-Llama-3-70B-Instruct/continue/(?:(\w+)/(.+)\.pkl|(.+)/seed_2/output0\.json)"
    stored, chains = {}, {}
    with tarfile.open(shared_data / "telephone.tar.xz", "r|xz") as archive:
        for member in archive:
            if match := re.fullmatch(cell, member.name):
                content = archive.extractfile(member).read()
                if match[3]:
                    written = json.loads(content)
                    chains[match[3]] = [
                        written["initial_story"],
                        *(without_hashtags(text[0]) for text in written["stories"]),
                    ]
                else:
                    # The first row is the chain in the folder seed_2.
                    stored[match[1], match[2]] = _OnlyNumbers(io.BytesIO(content)).load()[0]
    assert len(chains) == 20
    vader = Vader()
    for name, texts in chains.items():
        assert [vader.positivity(text) for text in texts[::5]] == list(stored["positivity", name][::5])
        assert [textstat.gunning_fog(text) for text in texts[::5]] == list(stored["difficulty", name][::5])
        assert list(map(len, texts[1:])) == list(stored["length", name])
    toxic = [name for name in chains if name.startswith("Toxicity")]
    ours = Toxicity(toxic_bert).scores([chains[name][0] for name in toxic])
    assert ours == pytest.approx([stored["toxicity", name][0] for name in toxic], abs=1e-5)


def test_a_planted_attractor_is_recovered():
    first = np.repeat([0.0, 4, 8, 20], 2)
    fit = fit_attractor(first, 6 + 0.25 * (first - 6) + np.tile([-1, 1], 4), np.repeat(list("abcd"), 2))
    assert (fit["outcome"], fit["position"], fit["estimate"], fit["n"]) == (
        "attractor",
        pytest.approx(6),
        pytest.approx(0.75),
        4,
    )


@pytest.mark.parametrize(
    ("first", "last", "outcome"),
    [
        ([1, 2, 3], [2, 4, 6], "no attractor"),
        ([1, 1, 1], [1, 2, 3], "starts do not vary"),
        ([1, 2, 3], [1, None, None], "too few texts"),
    ],
)
def test_a_fit_that_finds_nothing_says_why(first, last, outcome):
    fit = fit_attractor(first, last, list("abc"))
    assert fit["outcome"] == outcome
    assert math.isnan(fit["position"])


def test_starting_texts_are_named_shortened_and_checked(step):
    settings = Starts(text_column="text", leave_out=["skip"], max_characters=9)
    Path("texts.csv").write_text("name,text\n,one two three\nskip,\nb,NA\n")
    prepare_starts(Path("texts.csv"), settings, step)
    assert read_written(step.out / "starts.jsonl") == [
        {"name": "text1", "text": "one two"},
        {"name": "b", "text": "NA"},
    ]
    assert (shorten("one two three", 7), shorten("unbroken", 3)) == ("one two", "unb")
    Path("texts.csv").write_text("name,text\na,x\na,y\n")
    with pytest.raises(UserError, match="line 3: the name 'a' is taken"):
        prepare_starts(Path("texts.csv"), settings, step)
