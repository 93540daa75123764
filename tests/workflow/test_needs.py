"""`llm-decay needs`, against sums done by hand."""

import pytest

from llm_decay.core.errors import UserError
from llm_decay.workflow.config import load_config
from llm_decay.workflow.needs import describe_needs, needs_of


def paper(**changes):
    return load_config({"scale": "paper", **changes})


def test_tokens_of_hosted_models_follow_from_the_protocol():
    totals, gated, variables = needs_of(paper(telephone={"models": ["gpt-4o-mini"]}), "telephone")
    assert totals["API tokens out, millions"] == pytest.approx(3 * 20 * 5 * 50 * 500 / 1e6)
    assert (totals["GPU hours"], gated, variables) == (0, [], ["OPENAI_API_KEY"])


def test_gpu_hours_and_disk_follow_from_the_models_size():
    arithmetic = {"use": ["plain"], "gsm": {"models": []}}
    totals, _, _ = needs_of(paper(arithmetic=arithmetic), "arithmetic")
    parameters = 12 * 6 * 384**2
    assert totals["GPU hours"] == pytest.approx(6 * parameters * 800_000 * 512 * 32 / 150e12 / 3600)
    assert totals["disk, GB"] == pytest.approx(8 * parameters / 1e9)


@pytest.mark.parametrize(("scale", "has_gated"), [("paper", True), ("cpu", False), ("quick", False)])
def test_every_scale_has_an_estimate(scale, has_gated):
    assert ("mirlab/TRAIT" in describe_needs(load_config({"scale": scale}))) == has_gated


def test_a_model_of_unknown_size_is_named():
    mine = {"sources": {"mine": {"hub": "a/b", "revision": "a" * 40}}, "models": {"llama-3-8b": {"source": "mine"}}}
    with pytest.raises(UserError, match=r"billions of 'mine'\. Add them to config/sizes.yaml"):
        needs_of(paper(**mine), "telephone")
