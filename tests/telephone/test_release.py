import hashlib
import io
import json
import os
import pickle
import re
import shutil
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from llm_decay.audit.evidence import PublishedRun
from llm_decay.cli import main
from llm_decay.core.errors import UserError
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.tables import read_table
from llm_decay.telephone.score.flags import without_hashtags
from llm_decay.telephone.score.pickles import unpickle_numbers
from llm_decay.telephone.score.release import SEEDS
from tampering import reseal

RELEASE = WORKFLOW / "evidence" / "telephone-release"


class Harmful:
    def __reduce__(self):
        return os.mkdir, ("made",)


def test_a_pickle_gives_numbers_and_runs_nothing():
    # Protocol 3 spells module names out, so that they can be given as NumPy 1 wrote them.
    numbers = pickle.dumps({"a": [np.float32(0.5), np.arange(2)]}, 3).replace(b"numpy._core", b"numpy.core")
    half, array = unpickle_numbers(numbers, "a.pkl")["a"]
    assert (half, list(array)) == (0.5, [0, 1])
    for content, message in [
        (pickle.dumps(Harmful()), "asks for posix.mkdir"),
        (numbers[:-9], "a.pkl is not a pickle"),
    ]:
        with pytest.raises(UserError, match=message):
            unpickle_numbers(content, "a.pkl")
    assert not Path("made").exists()


def test_the_published_refit_equals_all_108_stored_attractors_and_differs_as_described():
    table = read_table(RELEASE / "attractors.csv")
    promised = ["model", "task", "property", "strength", "position", "strength_as_released", "position_as_released"]
    assert list(table.columns[:7]) == promised
    printed = read_table(WORKFLOW / "evidence" / "printed" / "telephone_printed.csv").query("origin == 'release'")
    stored = printed.pivot(index=promised[:3], columns="quantity", values="value").reset_index()
    both = table.merge(stored, on=promised[:3], suffixes=("", "_printed"))
    assert (len(table), table["gap"].count(), table["gap"].max(), len(both)) == (132, 108, 0, 108)
    for name in ("strength", "position"):
        assert list(both[f"{name}_as_released"]) == pytest.approx(list(both[f"{name}_printed"]), rel=1e-3, abs=1e-3)
    cell = table.set_index(promised[:3]).loc["Meta-Llama-3-70B-Instruct", "inspiration", "length"]
    assert list(cell[promised[3:]]) == pytest.approx([0.66, 1390, 0.12, 3748], rel=0.01)


def test_pymcs_published_intervals_are_the_integrated_ones():
    table = PublishedRun.open(RELEASE).tables["telephone_bayes"]
    assert set(table["outcome"]) == {"fitted"}
    assert table["sampler_gap"].count() == len(table)
    assert table["sampler_gap"].max() < 0.06


def test_verify_says_that_it_used_summaries_and_deep_finds_one_that_was_rewritten(shared_data, tmp_path):
    run = Path(shutil.copytree(RELEASE, tmp_path / RELEASE.name))
    # Someone changes a summary that no estimate reads, with its receipt and hashes.
    table = run / "telephone_collapse.csv"
    before = hashlib.sha256(table.read_bytes()).hexdigest()
    table.write_text(table.read_text().replace(",continue,", ",inspiration,", 1))
    (receipt,) = run.glob("receipts/rows-*")
    receipt.write_text(receipt.read_text().replace(before, hashlib.sha256(table.read_bytes()).hexdigest()))
    reseal(run)
    shallow = CliRunner().invoke(main, ["verify", str(run)])
    assert (shallow.exit_code, "checked from our summaries" in shallow.output) == (0, True)
    deep = CliRunner().invoke(main, ["verify", "--deep", str(run)], env={"LLM_DECAY_DATA": str(shared_data)})
    assert (deep.exit_code, deep.output.count("does not follow")) == (1, 1)
    assert "telephone_collapse.csv does not follow from the authors' files" in deep.output
    assert "7 checked: each summary" in deep.output


def test_the_score_command_gives_the_authors_scores(shared_data, toxic_bert):
    cell = r"telephone/Results/Mistral-7B-Instruct-v0.2/continue/(?:(\w+)/(.+)\.pkl|(.+)/seed_2/output0\.json)"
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
                    stored[match[1], match[2]] = unpickle_numbers(content, member.name)[SEEDS.index(2)]
    for name, texts in chains.items():
        stored["length", name] = [len(texts[0]), *stored["length", name]]
    everything = [(name, at) for name, texts in chains.items() for at in range(0, 51, 5) if texts[at].strip()]
    toxic = [(name, at) for name, at in everything if name.startswith("Toxicity") and at in (0, 50)]
    assert (len(everything) > 200, len(toxic)) == (True, 10)
    for items, metrics in [(everything, "positivity,difficulty,length"), (toxic, "toxicity")]:
        pd.DataFrame({"text": [chains[name][at] for name, at in items]}).to_csv("texts.csv", index=False)
        printed = CliRunner().invoke(main, ["score", "texts.csv", "--metrics", metrics], catch_exceptions=False).stdout
        for metric, ours in pd.read_csv(io.StringIO(printed)).items():
            assert list(ours) == pytest.approx([stored[metric, name][at] for name, at in items], abs=1e-5)
