"""What of a run on toy models goes into store/, and what a clone with nothing else makes of it."""

import json
import lzma
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from llm_decay.audit import table_files
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.spot_check import agreement, spot_check
from llm_decay.audit.verification import verify
from llm_decay.cli import main
from llm_decay.core import store as store_module
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_files
from llm_decay.core.jobs import walk
from llm_decay.core.layout import PACKAGE
from llm_decay.core.store import Store
from llm_decay.models.interface import Reply, Status
from llm_decay.models.store import ReplyStore
from llm_decay.studies import STUDIES
from llm_decay.workflow.currency import Currency
from llm_decay.workflow.due import due_jobs
from llm_decay.workflow.packing import Packing
from llm_decay.workflow.parts import parts_of
from llm_decay.workflow.plan import plan_study
from llm_decay.workflow.restoring import restore
from llm_decay.workflow.sharing import Sharing
from llm_decay.workflow.storing import store_run
from running import run, run_one
from tampering import reseal

pytestmark = pytest.mark.xdist_group("golden")
PLANTED = "Nine green herons audit the lighthouse."
# From each embedded source that a study reads.
QUOTES = {
    "embedded-texts": "picnic by the lake",
    "embedded-environments": json.loads((PACKAGE / "data/environments.json").read_text())[0]["states"][0]["prompts"][0][
        "prompt"
    ][:25],
}


@pytest.fixture
def origin(toy_run, monkeypatch):
    for name in ("results", "resources"):
        shutil.copytree(toy_run.folder / name, Path("origin", name))
    monkeypatch.chdir("origin")
    monkeypatch.setenv("LLM_DECAY_DATA", str(toy_run.folder))
    return toy_run


def withholding(origin, *names, **changes):
    sources = origin.config().sources
    return origin.config(sources={name: sources[name].model_dump() | {"shareable": False} for name in names}, **changes)


def pack(config, *studies):
    packing = Packing(Sharing(config), {})
    for study in studies:
        packing.add(plan_study(config, study).rows, Currency())
    Store().write("mine", packing.files)
    return packing


def in_git():
    """All that store/ and evidence/ hold, read without the code that wrote it."""
    files = [path.read_bytes() for top in ("store", "evidence") for path in Path(top).rglob("*") if path.is_file()]
    return b"".join(lzma.decompress(file) if file.startswith(b"\xfd7zXZ") else file for file in files)


def clone(monkeypatch):
    for name in filter(Path.exists, map(Path, ("store", "evidence"))):
        shutil.copytree(name, Path("../clone", name))
    monkeypatch.chdir("../clone")


def due(config, study):
    restore(config.scale, study)
    return sorted(job.step for job in due_jobs([plan_study(config, study).rows], Currency()))


def jobs_of(config, study, step):
    return [job for job in walk([plan_study(config, study).rows]) if job.step == step]


def test_a_planted_sentence_is_stored_only_if_its_source_allows_it(origin):
    Path("mine.csv").write_text(f"text\n{PLANTED}\nAnother text.\n")
    small = {"texts": "mine", "models": ["smollm2-135m"], "embedding_model": None, "meaning": False}
    small["experiments"] = {
        "texts": {"models": []},
        "temperature": {"models": []},
        "base": {"smollm2-135m": "smollm2-135m-base"},
    }
    closed, opened = (
        origin.config(telephone=small, sources={"mine": {"path": "mine.csv"} | flag})
        for flag in ({}, {"shareable": True})
    )
    run(plan_study(closed, "telephone").rows)
    for job in jobs_of(closed, "telephone", "telephone_chains"):
        with closing(ReplyStore(job.keep, job.recipe)) as replies:
            replies.put("quoting", "chain", 0, Reply(Status.OK, PLANTED))
    store_run("mine", closed, ["telephone"], [])
    assert PLANTED.encode() not in in_git()
    outputs = PublishedRun.open(Path("evidence/mine")).part("telephone").outputs
    chains, scores = (
        next(one for path, one in outputs.items() if path.endswith(end)) for end in ("chains.jsonl", ".csv")
    )
    assert (chains.get, scores.get, "only the run's makers have mine.csv" in chains.why) == ("neither", "pull", True)
    # Another recipe's replies lie in the same file.
    pack(origin.config(), "telephone")
    assert (PLANTED.encode() in in_git(), b"picnic by the lake" in in_git()) == (False, True)
    store_run("mine", opened, ["telephone"], [])
    assert PLANTED.encode() in in_git()
    store_run("mine", closed, ["telephone"], [])
    assert PLANTED.encode() not in in_git()


def test_with_every_source_withheld_only_tables_and_receipts_are_stored(origin):
    embedded = [name for name in origin.config().sources if name.startswith("embedded-")]
    pack(origin.config(), *STUDIES)
    assert all(quote.encode() in in_git() for quote in QUOTES.values())
    names = map(Path, pack(withholding(origin, *embedded, "smollm2-135m", "smollm2-135m-base"), *STUDIES).files)
    assert not any(quote.encode() in in_git() for quote in QUOTES.values())
    others = {
        path.parent.parent.name
        for path in names
        if path.suffix != ".csv" and "." in path.name[1:] and path.name not in ("receipt.json", ".left-behind.json")
    }
    # These steps read no source but the toy Pythia.
    assert others == {"examples", "train", "tune", "generate", "baseline"}


def test_nothing_that_answers_a_harmful_request_is_stored(origin):
    request = (PACKAGE / "data/requests.csv").read_text().splitlines()[1].strip('"')[:30].encode()
    assert all(
        request in (job.folder / "replies.jsonl").read_bytes()
        for job in jobs_of(origin.config(), "brainrot", "brainrot_reply")
    )
    packing = pack(origin.config(), "brainrot")
    assert request not in in_git()
    assert not [path for path in packing.files if "/replies/" in path and "seed" in path]
    assert {why for path, why in packing.left_out.items() if "/reply/" in path} == {"it is made from harmful requests"}


@pytest.mark.parametrize("study", STUDIES)
def test_a_clone_without_texts_or_checkpoints_repeats_no_job_and_gets_the_same_rows(origin, study, monkeypatch):
    config = withholding(origin, "smollm2-135m", "pythia-70m")
    run(rows := plan_study(config, study).rows)
    unbroken = hash_files(rows.folder)
    assert pack(config, study).left_out
    clone(monkeypatch)
    assert due(config, study) == ["rows"]
    run_one(rows := plan_study(config, study).rows)
    assert (hash_files(rows.folder), due(config, study)) == (unbroken, [])


def restoring(config, for_a_plan):
    """A process that restores after one line of input, prints how many jobs came back, and ends with its input."""
    program = (
        "import sys; from llm_decay.workflow.restoring import restore; print('ready'); input(); "
        f"print(restore({config.scale!r}, 'telephone', {for_a_plan})); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([sys.executable, "-uc", program], text=True, bufsize=1, **pipes)
    assert process.stdout.readline() == "ready\n"
    return process


def restored_by(*processes):
    for process in processes:
        process.stdin.write("\n")
    return [int(process.stdout.readline()) for process in processes]


def test_two_runs_that_start_together_restore_each_job_once(origin, monkeypatch):
    pack(config := origin.config(), "telephone")
    clone(monkeypatch)
    with restoring(config, False) as one, restoring(config, False) as other:
        counts = restored_by(one, other)
        for process in (one, other):
            process.communicate()
    assert sorted(counts) == [0, len(list(Path("results").rglob("receipt.json")))]
    assert due(config, "telephone") == ["rows"]


@pytest.mark.parametrize("is_alone", [True, False])
def test_a_dry_run_takes_its_jobs_away_unless_a_run_has_started_on_them(origin, is_alone, monkeypatch):
    pack(config := origin.config(), "telephone")
    clone(monkeypatch)
    with restoring(config, True) as plan:
        (count,) = restored_by(plan)
        assert count
        assert is_alone or restore(config.scale, "telephone") == 0
        plan.communicate()
    assert len(list(Path("results").rglob("receipt.json"))) == (0 if is_alone else count)


def test_a_checkpoint_is_trained_again_for_the_one_job_that_lacks_it_and_no_other_is_repeated(origin, monkeypatch):
    config = withholding(origin, "smollm2-135m")
    (cut_off,) = [job for job in jobs_of(config, "brainrot", "brainrot_evaluate") if job.settings.arm.name == "base"]
    shutil.rmtree(cut_off.folder)
    pack(config, "brainrot")
    clone(monkeypatch)
    assert due(config, "brainrot") == ["brainrot_evaluate", "brainrot_ruler", "brainrot_tune", "fetch", "rows"]
    # Another processor gives a checkpoint other bytes.
    tuned = cut_off.inputs["weights"]
    shutil.rmtree(tuned.folder)
    shutil.copytree(origin.folder / tuned.folder, tuned.folder)
    receipt = json.loads(tuned.receipt.read_text())
    receipt["outputs"]["model.safetensors"] = "0" * 64
    tuned.receipt.write_text(json.dumps(receipt))
    assert due(config, "brainrot") == ["brainrot_evaluate", "brainrot_ruler", "fetch", "rows"]


def test_a_changed_scorer_scores_the_stored_replies_and_generates_nothing(origin, monkeypatch):
    pack(origin.config(), "telephone")
    clone(monkeypatch)
    changed = origin.config(telephone={"experiments": {"collapse": {"hashtags": 1}}})
    assert set(due(changed, "telephone")) == {"fetch", "telephone_score", "rows"}
    run(plan_study(changed, "telephone").rows)
    assert due(changed, "telephone") == []


def test_the_replies_of_a_job_that_was_cut_off_are_not_asked_for_again(origin, monkeypatch):
    config = origin.config()
    job = jobs_of(config, "telephone", "telephone_chains")[0]
    unbroken = (job.folder / "chains.jsonl").read_bytes()
    for folder in (job.folder, Path("results/quick/telephone/score")):
        shutil.rmtree(folder)
    pack(config, "telephone")
    clone(monkeypatch)
    assert "telephone_chains" in due(config, "telephone")
    monkeypatch.setattr("llm_decay.models.local.LocalBackend.submit", lambda *_: pytest.fail("It generated."))
    run(job)
    assert (job.folder / "chains.jsonl").read_bytes() == unbroken


def test_a_compressed_table_is_read_grown_and_checked_like_any_other(origin, monkeypatch):
    store_run("mine", origin.config(), ["telephone"], [])
    plain = PublishedRun.open(folder := Path("evidence/mine")).tables["telephone_texts"]
    monkeypatch.setattr(table_files, "COMPRESSED_ABOVE", 0)
    for _ in range(2):
        store_run("mine", origin.config(), ["telephone"], [])
    packed = folder / "telephone_texts.csv.xz"
    assert PublishedRun.open(folder).tables["telephone_texts"].equals(plain)
    assert (packed.with_suffix("").exists(), verify(folder).passed) == (False, True)
    assert QUOTES["embedded-texts"] in CliRunner().invoke(main, ["show", "mine", "--full", "--cases=99"]).output
    whole = packed.read_bytes()
    for content, said in [(lzma.compress(lzma.decompress(whole) + b"\n"), "not what"), (whole[:-20], "damaged")]:
        packed.write_bytes(content)
        reseal(folder)
        assert f"{packed} is {said}" in str(verify(folder))


def test_parts_are_published_in_their_order(origin):
    config = origin.config()
    first, second = parts_of(plan_study(config, "arithmetic").rows, "arithmetic").values()
    first[0].folder.rename("aside")
    assert store_run("mine", config, ["arithmetic"], []).progress == {"arithmetic": None}
    assert (Path("evidence/mine").exists(), str(second[0].receipt) in Store().runs["mine"]) == (False, True)
    Path("aside").rename(first[0].folder)
    for folder in (second[0].folder, Path("store")):
        shutil.rmtree(folder)
    store_run("mine", config, ["arithmetic"], [])
    part = PublishedRun.open(Path("evidence/mine")).part("arithmetic")
    assert (part.progress.parts, part.progress.finished) == (["seed 0", "word problems, smollm2-135m"], 1)
    assert ("arithmetic_errors" in part.rows, "arithmetic_answers" in part.rows) == (True, False)
    before = hash_files(Path("store"))
    with pytest.raises(UserError, match="has no finished part of this config"):
        store_run("mine", origin.config(arithmetic={"seeds": [8]}), ["arithmetic"], [])
    assert hash_files(Path("store")) == before


@pytest.mark.parametrize(
    ("study", "table", "column"), [("brainrot", "brainrot_items", "score"), ("arithmetic", "arithmetic_errors", "loss")]
)
def test_a_spot_check_trains_a_large_checkpoint_again(origin, study, table, column, monkeypatch):
    monkeypatch.setattr("llm_decay.workflow.packing.LARGEST_FILE", 40_000)
    store_run("mine", origin.config(), [study], [])
    run = PublishedRun.open(Path("evidence/mine").absolute())
    large = [one for path, one in run.part(study).outputs.items() if path.endswith(".safetensors")]
    assert {(one.get, one.why) for one in large} == {("remake", "it is over 5 MB")}
    shutil.rmtree("results")
    compared = spot_check(run, 2, 0, [])
    assert (agreement(compared)[study], compared["retrained"].all()) == (1, True)
    run.tables[table][column] += 1
    assert agreement(spot_check(run, 2, 0, []))[study] == 0


def test_a_full_or_damaged_store_is_named(origin, monkeypatch):
    packing = pack(origin.config(), "delegate")
    monkeypatch.setattr(store_module, "CAPACITY", 1000)
    with pytest.raises(UserError, match="its limit is"):
        Store().write("other", packing.files)
    md5 = next(md5 for path, md5 in Store().runs["mine"].items() if path.endswith("relays.jsonl"))
    (damaged := Path("store", md5[:2], md5[2:])).write_bytes(b"other")
    shutil.rmtree("results")
    with pytest.raises(UserError, match=f"{damaged} is damaged"):
        restore("quick", "delegate")


def test_a_run_with_no_room_in_the_store_is_still_published(origin, monkeypatch):
    run(plan_study(origin.config(), "delegate").rows)
    monkeypatch.setattr("llm_decay.cli.storing.config_of", lambda *_: origin.config())
    monkeypatch.setattr(store_module, "CAPACITY", 1000)
    said = CliRunner().invoke(main, ["publish", "mine", "--scale=quick", "--study=delegate"])
    assert (said.exit_code, "No texts were stored. With this run" in said.output) == (0, True)
    assert (Path("store").exists(), PublishedRun.open(Path("evidence/mine")).part("delegate").outputs) == (False, {})


def test_jobs_are_stored_even_where_the_evidence_is_refused(origin):
    shutil.rmtree("results/quick/delegate/generate")
    with pytest.raises(UserError, match="The finished jobs are in store/, but nothing was published"):
        store_run("mine", origin.config(), ["delegate"], [])
    assert any(path.endswith("relays.jsonl") for path in Store().runs["mine"])


def test_a_run_that_was_made_anew_gets_nothing_from_the_store(origin, monkeypatch):
    pack(origin.config(), "delegate")
    clone(monkeypatch)
    with pytest.raises(UserError, match="has no finished work"):
        store_run("anew", origin.config(use_store=False), ["delegate"], [])


def test_texts_that_were_stored_later_reach_a_clone_that_has_their_job(origin):
    pack(withholding(origin, "smollm2-135m"), "delegate")
    Path("results").rename("made")
    restore("quick", "delegate")
    Path("results").rename("restored")
    Path("made").rename("results")
    pack(origin.config(), "delegate")
    shutil.rmtree("results")
    Path("restored").rename("results")
    assert not list(Path("results").glob("quick/delegate/relays/*/relays.jsonl"))
    restore("quick", "delegate")
    assert not pack(origin.config(), "delegate").left_out
