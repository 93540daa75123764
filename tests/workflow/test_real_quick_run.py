"""Checks on the real `quick` run, which `./run` must have made first. `./run test -m real_run` runs them."""

import pytest
from click.testing import CliRunner

from llm_decay.cli import main
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.tables import read_table

pytestmark = pytest.mark.real_run


def test_a_spot_check_on_the_real_models_agrees_with_the_run(tmp_path, monkeypatch):
    monkeypatch.chdir(WORKFLOW)
    published = CliRunner().invoke(main, ["publish", "smoke", "--scale=quick", f"--into={tmp_path}"])
    assert published.exit_code == 0, published.output
    checked = CliRunner().invoke(main, ["spot-check", str(tmp_path / "smoke"), "--seed=0"], catch_exceptions=False)
    assert checked.exit_code == 0, checked.output
    assert checked.output.count("of items agree: ok") == 4


def test_pymc_finds_the_posterior_that_integration_finds():
    table = read_table(WORKFLOW / "results/quick/telephone/estimates/telephone_bayes.csv")
    fitted = table[table["outcome"] == "fitted"]
    assert set(fitted["priors"]) == {"authors", "scaled"}
    # A few hundred draws leave the tails rough.
    assert fitted["sampler_gap"].median() < 0.12


def test_the_embedding_tells_texts_apart():
    pairs = read_table(WORKFLOW / "results/quick/telephone/rows/telephone_pairs.csv")
    same = pairs["start"] == pairs["other"]
    assert (pairs.loc[same, "first"].min() > 0.999, pairs.loc[~same, "first"].max() < 0.6) == (True, True)
