import shutil

import pytest

from llm_decay.layout import WORKFLOW


@pytest.fixture
def published(tmp_path):
    """A copy of all that `verify` reads, in the current folder."""
    for name in ("audit", "config/claims", "evidence"):
        shutil.copytree(WORKFLOW / name, tmp_path / name)
    for run in (WORKFLOW / "evidence").iterdir():
        shutil.copytree(WORKFLOW / "figures" / run.name, tmp_path / "figures" / run.name)
    shutil.copy(WORKFLOW / "README.md", tmp_path)
    return tmp_path
