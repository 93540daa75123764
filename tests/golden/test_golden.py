"""The same recipe gives the same result. This is what holds an author to `llm-decay recipes --same`.

Every step runs here on toy models, through its script. After a version is raised or the small config is changed,
`./run test tests/golden --record-golden` records the recipes that are new. It never changes one that is there.
"""

import json
import re
from fnmatch import fnmatch
from pathlib import Path

import pytest

from benchmarks.samples import SAMPLES
from fingerprints import agree, fingerprint
from llm_decay.core.hashing import files_of, hash_value
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.recipes import ENGINE, read_lock, version_of
from llm_decay.documents.comparing import compare

pytestmark = pytest.mark.xdist_group("golden")
GOLDEN = Path(__file__).with_name("golden.jsonl")
# The first two are held to evidence/ by `verify --deep`, and PyMC to an integral: see test_real_quick_run.py.
# The last only copies files.
CHECKED_ELSEWHERE = {"brainrot_release", "telephone_release", "telephone_bayes", "arithmetic_accept"}


@pytest.fixture(scope="module")
def finished(toy_run):
    """Each costly job, with its files."""
    return {job: files_of(toy_run.folder / job.folder) for job in toy_run.jobs}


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
