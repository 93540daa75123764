import os

# Two workers share two cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import gc
from pathlib import Path

import pytest
from hypothesis import settings

from llm_decay.core.layout import WORKFLOW
from llm_decay.core.planner import source_of
from llm_decay.core.step import Destination, Step, run_step
from llm_decay.models.engines import ENGINES
from llm_decay.sources.fetch import fetch
from llm_decay.workflow.config import load_config
from llm_decay.workflow.environments import any_conda, ensure

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # The garbage collector would walk all that torch and the rest have loaded, again and again.
    gc.freeze()


def pytest_addoption(parser):
    parser.addoption("--record-golden", action="store_true", help="Add new recipes to tests/golden/golden.jsonl.")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def step(tmp_path):
    return Step.within(tmp_path / "step")


@pytest.fixture(scope="session")
def shared_data():
    folder = os.environ.get("LLM_DECAY_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("LLM_DECAY_DATA does not name a folder with the authors' data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    import toys

    return toys.save_language_model(tmp_path_factory.mktemp("tiny"))


def _real(name):
    """The very folder that the workflow uses, so a model is downloaded once."""
    job = source_of(load_config({}), name)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(WORKFLOW)
        if not job.receipt.exists():
            run_step("fetch", fetch, {"settings": job.settings}, Destination(job.folder, job.receipt, job.recipe))
    return WORKFLOW / job.folder


@pytest.fixture(scope="session")
def smollm():
    return _real("smollm2-135m")


@pytest.fixture(scope="session")
def toxic_bert():
    return _real("toxic-bert")


@pytest.fixture(scope="session")
def minilm():
    return _real("minilm")


@pytest.fixture(scope="session")
def llama_cpp():
    """The very environment that the workflow uses."""
    if not any_conda():
        pytest.skip("llama-server comes from conda-forge, and there is no conda, mamba or micromamba on PATH")
    return ensure(ENGINES["llama.cpp"].environment)
