"""Checks on the real `quick` run, which `./run` must have made first. `./run test -m real_run` runs them."""

import pytest
from click.testing import CliRunner

from llm_decay.cli import main
from llm_decay.layout import WORKFLOW

pytestmark = pytest.mark.real_run


def test_a_spot_check_on_the_real_models_agrees_with_the_run(tmp_path, monkeypatch):
    monkeypatch.chdir(WORKFLOW)
    published = CliRunner().invoke(main, ["publish", "smoke", "--scale=quick", f"--into={tmp_path}"])
    assert published.exit_code == 0, published.output
    checked = CliRunner().invoke(main, ["spot-check", str(tmp_path / "smoke"), "--seed=0"], catch_exceptions=False)
    assert checked.exit_code == 0, checked.output
    assert checked.output.count("of items agree: ok") == 4
