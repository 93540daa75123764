"""Finding a run's texts, choosing among its cases, and printing them safely. Chains stand for every study."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from llm_decay.core.errors import UserError
from llm_decay.core.layout import PACKAGE
from llm_decay.core.store import Store
from llm_decay.reading import read_run
from transcripts import chains, edit_json, finish, flat, headings, publish, show


def growing(name, by, generations=12):
    return [f"{name} says {at:02d}" + " more" * by * at for at in range(generations + 1)]


@pytest.fixture
def results():
    texts = {("rephrase", name): growing(name, by) for name, by in {"ant": 0, "bee": 12, "cow": 30}.items()}
    chains("small", texts | {("rephrase", "dog"): ["dog", "long " * 900, ""]})
    chains("large", {("continue", "ant"): growing("ANT", 1), ("continue", "bee"): growing("BEE", 20)})
    return Path("results/open")


@pytest.fixture
def published(results):
    run = publish("telephone")
    shutil.rmtree("results")
    return run


def test_with_no_options_it_shows_the_median_and_the_worst_chain_and_generation_10_whole(published):
    output = show("run")
    assert [heading.partition(" (")[0] for heading in headings(output)] == [
        "Typical chain: model small, task rephrase, item bee, repeat 0",
        "Worst chain: model small, task rephrase, item cow, repeat 0",
    ]
    tenth = output.split("Generation 10: ")[2].partition("\n(1 generation left out")[0]
    assert tenth.startswith("toxicity 0.250, positivity +0.50, difficulty 8.0, length 1,511\n  | cow says 10 more")
    assert tenth.count("more") == 300
    assert "cow says 11" not in output
    assert "more characters)" in output
    assert "  | Say it again." in output
    assert "Rule: 5 chains of the main experiment, ranked by drift" in output
    assert "Left out: 1 that ended early" in flat(output)
    assert output.split("\n\n")[-1].startswith("To see others: --model")
    whole = show("run", "--full")
    assert "cow says 11" in whole
    assert "more characters)" not in whole


def test_options_choose_the_cases(published):
    assert "BEE says 10" in show("run", "--model", "large", "--item", "bee")
    assert len(headings(show("run", "--task", "rephrase", "--cases", "3"))) == 3
    ended = show("run", "--where", "ending=empty")
    assert headings(ended)[0].startswith("The only chain: model small, task rephrase, item dog")
    assert "Generation 2 (the reply was empty): no scores, and the chain ends here" in ended


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--model huge", "There is no model 'huge'. Choose from: large, small."),
        ("--model large --item cow", "There is no item 'cow' with model large. Choose from: ant, bee."),
        ("--study delegate", "This run has no study 'delegate'. Choose from: telephone."),
        ("--where colour=red", "They have: arm, ending, experiment, model, repeat, start, task."),
        ("--where repeat", "COLUMN=VALUE"),
        ("--claim nothing", "Those that a rerun tests are: attractors-exist, "),
    ],
)
def test_an_unknown_value_lists_those_that_there_are(published, options, message):
    assert message in show("run", *options.split(), fails=True)


def test_a_claim_picks_its_own_tasks_and_measures(published):
    output = show("run", "--claim", "toxicity-stronger-than-length-as-described")
    assert "the change in toxicity, length from" in flat(output)
    absent = show("run", "--claim", "continue-stronger-than-inspiration")
    assert "no transcripts for that claim: it has no rows" in flat(absent)
    assert not headings(absent)
    assert "no transcripts for that claim: no rerun tests it" in show("run", "--claim", "large-llama-weaker")


def test_only_the_files_of_the_chosen_cases_are_unpacked(published, monkeypatch):
    read, paths = Store.read, []
    monkeypatch.setattr(Store, "read", lambda self, run, path: paths.append(path) or read(self, run, path))
    show("run")
    assert [Path(path).parent.name.partition("-")[0] for path in paths] == ["small"]


def test_a_published_run_is_read_from_anywhere_and_through_its_pulled_copy(published, tmp_path, monkeypatch):
    Path("results/published/run").mkdir(parents=True)
    expected = show("run")
    monkeypatch.chdir(tmp_path.parent)
    assert show(tmp_path / published) == show(tmp_path / "results/published/run") == expected


def test_its_owner_reads_a_text_that_is_withheld_and_others_are_told_why_once(results):
    why = "it is made from the source control-tweets, which may not be passed on"
    publish("telephone", withheld={"chains": why}, progress={"parts": ["small", "large", "huge"], "finished": 2})
    assert "cow says 10" in show("run")
    (path,) = results.glob("telephone/chains/small-*/chains.jsonl")
    path.write_text(path.read_text().replace("cow says", "cow lies"))
    output = show("run")
    assert flat(output).count(f"chains.jsonl was not passed on, as {why}.") == 1
    assert "| cow" not in output
    assert "length 1,511" in output
    assert "telephone: 2 of 3 parts." in output


def test_an_older_run_names_those_with_texts_and_a_copy_names_the_store(results):
    publish("telephone", "old", outputs={})
    publish("telephone", "new")
    shutil.rmtree("results")
    shutil.rmtree("store")
    assert "published without its texts. These published runs have texts: new." in flat(show("old"))
    assert "the texts are in store/, and there is none" in flat(show("new"))


@pytest.mark.parametrize("run", ["printed", "brainrot-release"])
def test_a_run_of_other_peoples_numbers_says_that_it_has_no_texts(run):
    assert "no texts of ours" in flat(show(run))


def test_a_local_run_reads_alike_unfinished_finished_and_moved(results):
    unfinished = show(results)
    assert "telephone: unfinished" in unfinished
    rows = finish("telephone")
    cases = unfinished.partition("==")[2]
    assert "cow says 10" in cases
    for folder in (results, results / "telephone", rows, shutil.copytree(results, "elsewhere")):
        if folder == "elsewhere":
            shutil.rmtree("results")
        assert show(folder).partition("==")[2] == cases
    next(Path("elsewhere").glob("telephone/chains/small-*/chains.jsonl")).unlink()
    assert "chains.jsonl is missing from its folder" in show("elsewhere")


def test_of_an_unfinished_jobs_recipes_the_latest_counts(results):
    chains("large", {("continue", "ant"): ["new", "newer"]}, started="2026-02-02")
    texts = read_run(results)["telephone_texts"]
    assert list(texts.loc[texts["model"] == "large", "text"]) == ["new", "newer"]


def test_a_folder_with_no_run_or_no_scores_says_so():
    Path("results/open/telephone/chains").mkdir(parents=True)
    assert "telephone: no scores yet." in show("results/open")
    assert "holds no run" in show("results", fails=True)
    assert "There is no run 'nothing'" in show("nothing", fails=True)


def test_read_run_gives_each_row_its_text_or_none(results):
    publish("telephone", withheld={"large": "it is over 5 MB"})
    shutil.rmtree("results")
    texts = read_run("run")["telephone_texts"]
    small = texts[texts["model"] == "small"]
    assert list(small.loc[small["start"] == "bee", "text"]) == growing("bee", 12)
    assert (small["text"].map(len) == small["length"].fillna(0)).all()
    assert texts.loc[texts["model"] == "large", "text"].isna().all()
    assert texts.attrs["absent"] == ["chains.jsonl was not passed on, as it is over 5 MB"]


@pytest.mark.parametrize("form", ["{}", "results/../{}"])
def test_a_receipt_cannot_lead_out_of_the_run(results, form, tmp_path):
    run = publish("telephone")
    for receipt in run.glob("receipts/telephone_score-*"):
        base = tmp_path if form == "{}" else Path()
        edit_json(
            receipt, lambda r, base=base: (c := r["inputs"]["chains"][0]).update(path=form.format(base / c["path"]))
        )
    assert "which lies outside it" in show("run", fails=True)


@pytest.mark.parametrize(
    ("pattern", "damage", "message"),
    [
        ("evidence/run/manifest.json", lambda _: b"{", "manifest.json is damaged"),
        ("evidence/run/*.csv", lambda old: old.replace(b"generation", b"other"), "not as llm-decay writes them"),
        ("evidence/run/*.csv", lambda old: old.replace(b"0.25", b"high"), "not as llm-decay writes them"),
        ("evidence/run/*.csv", lambda old: old.replace(b",telephone_score", b",../\x1b[2J"), "'../?[2J-"),
        ("evidence/run/receipts/*", lambda _: b"[]", "is damaged"),
        ("store/??/*", lambda old: old[:-1], "Restore store/ from git"),
    ],
)
def test_damage_is_named_without_a_traceback(published, pattern, damage, message):
    for path in Path().glob(pattern):
        path.write_bytes(damage(path.read_bytes()))
    assert message in show("run", fails=True)


def test_read_run_names_damage_too(published):
    (published / "telephone_texts.csv").write_text("model\nsmall\n")
    with pytest.raises(UserError, match="not as llm-decay writes them"):
        read_run("run")


HOSTILE = "a\x1b[2Jb\x9bc\u202ed\ud800e\x07\tf\rg\u2028h\u00a0i\n-- Worst chain: forged\r\nGeneration 10: forged \u4e2d"


def test_a_models_text_cannot_steer_the_terminal_or_pass_for_our_lines(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    chains("small", {("rephrase", "ant"): ["start", HOSTILE, "\u4e2d" * 100 + "\n" + "x" * 100]})
    lines = show("results/open").split("\n")
    assert all(line.isprintable() for line in lines)
    assert "  | a?[2Jb?c?d?e?   f?g?h i" in lines
    forged = [line for line in lines if "forged" in line]
    assert forged == ["  | -- Worst chain: forged", "  | Generation 10: forged \u4e2d"]
    assert max(len(line) + line.count("\u4e2d") for line in lines if line.startswith("  |")) == 60
    assert read_run("results/open")["telephone_texts"]["text"][1] == HOSTILE


_EVERY_STUDY = """
import atexit, sys
from llm_decay.cli import main
heavy = {"torch", "scipy", "matplotlib", "statsmodels", "lxml", "llm_decay.documents.readers"}
atexit.register(lambda: print(sorted(heavy & set(sys.modules)), file=sys.stderr))
for study in ("brainrot", "delegate", "arithmetic", "compounding"):
    main(["show", f"{study}-cpu"], standalone_mode=False)
main(["show", "results/open", "--claim", "attractors-exist"])
"""


def test_it_imports_nothing_heavy_and_survives_a_latin_terminal_and_a_closed_pipe():
    chains("small", {("rephrase", "ant"): ["caf\u00e9 \u4e2d", "long text\n" * 30_000]})
    variables = os.environ | {"PYTHONPATH": str(PACKAGE.parent), "PYTHONIOENCODING": "latin-1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", _EVERY_STUDY], env=variables, **pipes) as process:
        assert next(line for line in process.stdout if b"| caf" in line) == b"  | caf\xe9 ?\n"
        process.stdout.close()
        assert process.stderr.read() == b"[]\n"
