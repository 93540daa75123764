from dataclasses import dataclass
from pathlib import Path

import pytest
import torch
import yaml

from llm_decay.core.jobs import walk
from llm_decay.core.merging import merged
from llm_decay.delegate.run.sandbox import why_no_sandbox
from llm_decay.studies import STUDIES
from llm_decay.workflow.config import load_config
from llm_decay.workflow.plan import plan_study
from running import run

TOYS = dict.fromkeys(["smollm2-135m", "smollm2-135m-base", "pythia-70m"], "language") | dict.fromkeys(
    ["toxic-bert", "minilm"], "bert"
)


@dataclass
class ToyRun:
    folder: Path
    jobs: list

    def config(self, **changes):
        toys = {name: {"hub": f"toys/{toy}", "revision": "a" * 40, "shareable": True} for name, toy in TOYS.items()}
        small = yaml.safe_load(Path(__file__).with_name("small.yaml").read_text())
        return load_config(merged(small | {"sources": toys}, changes))


@pytest.fixture(scope="session")
def toy_run(tmp_path_factory):
    """Every costly job of every study, on toy models."""
    import toys

    if reason := why_no_sandbox():
        pytest.skip(reason)
    made = ToyRun(folder := tmp_path_factory.mktemp("golden"), [])
    language = toys.save_language_model(folder / "toys/language", max_position_embeddings=4096)
    # One token in twelve ends a reply, so that replies end by themselves.
    (language / "generation_config.json").write_text(f'{{"eos_token_id": {list(range(1, 600, 12))}}}')
    toys.save_toxicity_model(folder / "toys/bert")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("LLM_DECAY_DATA", str(folder))
        patch.setattr(torch.cuda, "is_available", lambda: False)
        config = made.config()
        made.jobs = [job for job in walk(plan_study(config, study).rows for study in STUDIES) if job.is_costly]
        for job in made.jobs:
            run(job)
    return made
