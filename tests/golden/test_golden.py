"""The same recipe gives the same result. This is what holds an author to `llm-decay recipes --same`.

Every step runs here on toy models, through its script. After a version is raised or the small config is changed,
`./run test tests/golden --record-golden` records the recipes that are new. It never changes one that is there.
"""

import json
import re
import runpy
import shlex
import sys
from fnmatch import fnmatch
from pathlib import Path

import pytest
import torch
import yaml

from benchmarks.samples import SAMPLES
from fingerprints import agree, fingerprint
from llm_decay.core.hashing import files_of, hash_value
from llm_decay.core.jobs import walk
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.recipes import ENGINE, read_lock, version_of
from llm_decay.delegate.run.sandbox import why_no_sandbox
from llm_decay.documents.comparing import compare
from llm_decay.studies import STUDIES
from llm_decay.workflow.config import load_config
from llm_decay.workflow.plan import plan_study

pytestmark = pytest.mark.xdist_group("golden")
GOLDEN = Path(__file__).with_name("golden.jsonl")
# The first two are held to evidence/ by `verify --deep`, and PyMC to an integral: see test_real_quick_run.py.
CHECKED_ELSEWHERE = {"brainrot_release", "telephone_release", "telephone_bayes"}
TOYS = dict.fromkeys(["smollm2-135m", "smollm2-135m-base", "pythia-70m"], "language") | dict.fromkeys(
    ["toxic-bert", "minilm"], "bert"
)


def run(job):
    if not job.receipt.exists():
        for earlier in job.upstream():
            run(earlier)
        sys.argv = [str(WORKFLOW / "scripts" / f"{job.step}.py"), *shlex.split(job.options())]
        with pytest.raises(SystemExit, match=r"^0$"):
            runpy.run_path(sys.argv[0], run_name="__main__")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """Each costly job, with its files."""
    import toys

    if reason := why_no_sandbox():
        pytest.skip(reason)
    folder = tmp_path_factory.mktemp("golden")
    language = toys.save_language_model(folder / "toys/language", max_position_embeddings=4096)
    # One token in twelve ends a reply, so that replies end by themselves.
    (language / "generation_config.json").write_text(f'{{"eos_token_id": {list(range(1, 600, 12))}}}')
    toys.save_toxicity_model(folder / "toys/bert")
    sources = {name: {"hub": f"toys/{toy}", "revision": "a" * 40} for name, toy in TOYS.items()}
    config = load_config(yaml.safe_load(GOLDEN.with_name("small.yaml").read_text()) | {"sources": sources})
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("LLM_DECAY_DATA", str(folder))
        patch.setattr(sys, "argv", [])
        patch.setattr(torch.cuda, "is_available", lambda: False)
        jobs = [job for job in walk(plan_study(config, study).rows for study in STUDIES) if job.is_costly]
        for job in jobs:
            run(job)
    return {job: files_of(folder / job.folder) for job in jobs}


@pytest.fixture(scope="module")
def found(finished):
    prints = {
        f"{job.step}/{job.folder.name}/{name}": fingerprint(file)
        for job, files in finished.items()
        for name, file in files.items()
        # A model's own files name the version of transformers.
        if not re.search("config|token|template", name)
    }
    # The small run reads few formats, and the scorer has them all.
    for domain, sample in SAMPLES.items():
        text = sample.text(range(4))
        compared = compare(domain.partition("/")[0], {sample.file: text}, {sample.file: sample.text([1, 0, 3, 7])})
        result = repr([compared.changes, compared.paper_like])
        prints[f"delegate_score/{domain}-{hash_value([version_of('delegate_score'), text])[:12]}"] = [
            hash_value(result)[:12],
            0,
            0,
        ]
    return prints


def test_no_recipe_gives_another_result_than_it_did(found, request):
    golden = dict(map(json.loads, GOLDEN.read_text().splitlines()))
    if request.config.getoption("--record-golden"):
        golden = {name: golden.get(name, own) for name, own in sorted(found.items())}
        GOLDEN.write_text("".join(json.dumps(entry) + "\n" for entry in golden.items()))
    changed = [name for name in found.keys() & golden.keys() if not agree(found[name], golden[name])]
    assert not sorted(changed), "These results changed. Mend the code, or `llm-decay recipes --raise` their steps."
    assert sorted(found) == sorted(golden), "Record the new recipes: ./run test tests/golden --record-golden"


def test_every_step_has_a_golden_output(finished):
    assert {job.step for job in finished} == set(read_lock()) - CHECKED_ELSEWHERE - {ENGINE}


def test_each_rule_names_the_files_that_its_jobs_write(finished):
    rules = "".join(path.read_text() for path in (WORKFLOW / "rules").glob("*.smk"))
    for step, files in re.findall(r'writes\(\s*"(\w+/\w+)",([^)]*)\)', rules):
        written = {name for job, own in finished.items() if job.step == step.replace("/", "_") for name in own}
        declared = re.findall('"(.*?)"', files)
        assert all(any(fnmatch(name, pattern) for pattern in declared) for name in written), (step, written)


def test_a_fingerprint_passes_over_rounding_and_nothing_larger():
    def of(text):
        Path("a.csv").write_text(text)
        return fingerprint(Path("a.csv"))

    golden = of("a,0.25,1e-05\nb,310.5,7\n")
    assert agree(golden, of("a,0.250001,1.0001e-05\nb,310.501,7\n"))
    others = ["a,0.26,1e-05\nb,310.5,7\n", "a,0.25,1e-05\nb,310.5,8\n", "c,0.25,1e-05\nb,310.5,7\n"]
    assert not any(agree(golden, of(text)) for text in others)
