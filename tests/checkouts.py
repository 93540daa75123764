"""Throwaway copies of this repository, in which the real workflow runs on toy models."""

import re
import shutil
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import yaml

from driving import variables
from llm_decay.core.hashing import hash_files
from llm_decay.core.layout import WORKFLOW

STUDIES = ["brainrot", "telephone", "delegate", "arithmetic"]
TOY_SCALE = {
    "brainrot": {
        "junk_percents": [100],
        "selection": {"tokens_per_arm": 100},
        # The real quick run goes through the others.
        "benchmarks": {"science": {"items": 4}}
        | dict.fromkeys(["science_cot", "requests", "red_team", "trait", "held_out", "open"]),
        "ruler": None,
        "judges": {"labels": None, "risk": None},
        "side": {},
    },
    "telephone": {
        "models": ["smollm2-135m"],
        "generations": 2,
        "sampling": {"max_new_tokens": 8},
        "experiments": {
            "base": {},
            "temperature": {"models": []},
            "wording": {"models": []},
            "freedom": {"models": []},
        },
        # The real quick run goes through these two: see test_real_quick_run.py.
        "embedding_model": None,
        "bayes": None,
    },
    "delegate": {
        "sampling": {"max_new_tokens": 200, "temperature": 1.0},
        "conditions": {},
        "judge": None,
    },
    "arithmetic": {
        "use": ["reversed"],
        "arms": {"reversed": {"data": {"information": 0}}},
        "gsm": {"models": []},
        "data": {"train": 200, "test": 20},
        "training": {"steps": 4, "batch_size": 8},
        "evaluation": {"every": 2},
    },
}


@dataclass
class Checkout:
    root: Path
    data: Path

    def run(self, *command, check=True, **changes):
        environment = variables(self.root, LLM_DECAY_DATA=str(self.data), CUDA_VISIBLE_DEVICES="") | changes
        done = subprocess.run(
            command, cwd=self.root, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert not check or done.returncode == 0, done.stdout[-4000:]
        return done

    def planned(self, *arguments):
        """How many jobs of each step a dry run plans. Targets are left out."""
        printed = self.run("snakemake", "--cores=1", "--dry-run", *arguments).stdout
        rules = Counter(re.findall(r"^(?:local)?rule (\w+):", printed, flags=re.MULTILINE))
        return {rule: count for rule, count in rules.items() if (self.root / "scripts" / f"{rule}.py").exists()}

    def commit(self):
        self.run("git", "add", "--all")
        self.run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Save")

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        (self.root / name).write_text(text.replace(old, new))

    def configure(self, name, changes):
        path = self.root / "config" / name
        path.write_text(yaml.safe_dump(_merged(yaml.safe_load(path.read_text()), changes)))


def _merged(base, changes):
    nested = {
        key: _merged(base[key], value)
        for key, value in changes.items()
        if value and isinstance(value, dict) and key in base
    }
    return base | changes | nested


def copy_of_repository(root, data=None):
    """What a clone would hold, with `./run` going straight to Snakemake in the tests' own environment."""
    listed = subprocess.run(
        ["git", "ls-files", "-coz", "--exclude-standard"], cwd=WORKFLOW, capture_output=True, text=True, check=True
    )
    for name in filter(None, listed.stdout.split("\0")):
        if (WORKFLOW / name).is_file() and not name.startswith("tests/"):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(WORKFLOW / name, root / name)
    (root / "run").write_text('#!/bin/sh\nexec python -m llm_decay.workflow.launch "$@"\n')
    checkout = Checkout(root, data or root / "tests-data")
    checkout.data.mkdir(exist_ok=True)
    checkout.run("git", "init", "-q")
    checkout.run("git", "add", "--force", ".dvc/cache")
    checkout.commit()
    return checkout


def toy_checkout(folder):
    """The quick scale, shrunk, with toys in LLM_DECAY_DATA under the real models' names."""
    import toys

    checkout = copy_of_repository(folder / "origin", folder / "data")
    # One token in twelve ends a reply, so that replies end by themselves.
    language = toys.save_language_model(folder / "data" / "toys" / "language")
    (language / "generation_config.json").write_text(f'{{"eos_token_id": {list(range(1, 600, 12))}}}')
    toxicity = toys.save_toxicity_model(folder / "data" / "toys" / "toxicity")
    sources = yaml.safe_load((checkout.root / "config" / "sources.yaml").read_text())
    for name, path in {"smollm2-135m": language, "toxic-bert": toxicity, "minilm": toxicity}.items():
        sources[name] = {"hub": f"toys/{path.name}", "revision": "a" * 40, "files": hash_files(path)}
    (checkout.root / "config" / "sources.yaml").write_text(yaml.safe_dump(sources))
    checkout.configure("scales/quick.yaml", TOY_SCALE)
    return checkout
