import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from click.testing import CliRunner

from llm_decay.audit.report import write_audit
from llm_decay.cli import main
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.step import Step


@pytest.fixture(scope="session")
def printed_alone(tmp_path_factory):
    """All that `verify` reads, with one published run, so that tests do not slow down as runs are added."""
    root, step = tmp_path_factory.mktemp("checkout"), Step.within(tmp_path_factory.mktemp("audit"))
    for name in ("config/claims", "evidence/printed", "figures/printed"):
        shutil.copytree(WORKFLOW / name, root / name)
    shutil.copy(WORKFLOW / "README.md", root)
    with chdir(root):
        templates = WORKFLOW / "src/llm_decay/audit/templates"
        write_audit(Path("config/claims"), [Path("evidence/printed")], [], templates, step)
        shutil.move(step.out, "audit")
        for command in ("readme", "verify"):
            done = CliRunner().invoke(main, [command], catch_exceptions=False)
            assert done.exit_code == 0, done.output
    return root


@pytest.fixture
def published(printed_alone, tmp_path):
    """A copy of it, in the current folder."""
    return shutil.copytree(printed_alone, tmp_path, dirs_exist_ok=True)
