"""What the committed site says, read as files. `verify` holds it to the evidence."""

import html
import re
import shlex
import shutil
import subprocess
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pandas as pd
import pytest
from click.testing import CliRunner
from matplotlib import colormaps
from matplotlib.colors import to_hex

from driving import variables
from judging import CLAIMS
from llm_decay.audit import page, verdicts, working
from llm_decay.audit.claims import Floor, load_papers
from llm_decay.audit.contrasts import AtFloor
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.manifest import published_runs
from llm_decay.audit.site.cases import Transcripts
from llm_decay.audit.site.explaining import drawing_of
from llm_decay.audit.site.rows import rows_of
from llm_decay.audit.summaries import load_summaries
from llm_decay.audit.verification import verify
from llm_decay.audit.worlds import Worlds
from llm_decay.cli import main
from llm_decay.core.errors import UserError
from llm_decay.core.layout import CONFIG, WORKFLOW
from llm_decay.core.store import Store
from llm_decay.core.tables import read_table
from llm_decay.plotting.style import COLOURS
from llm_decay.stats.estimate import Estimate

SITE = WORKFLOW / "audit"
PAGES = {path: path.read_text() for path in sorted(SITE.rglob("*.html"))}
VERDICTS, PAPERS = read_table(SITE / "claims.csv"), load_papers(CONFIG / "claims")
RUNS = [PublishedRun.open(folder) for folder in published_runs(WORKFLOW / "evidence")]
PRINTED = (re.findall(r'class="command">([^<]*)<', text) for text in PAGES.values())
COMMANDS = sorted({tuple(shlex.split(html.unescape(command))) for found in PRINTED for command in found})


@cache
def ids_in(path):
    return re.findall(r' id="([^"]*)"', PAGES.get(path, ""))


def section_of(row):
    text = PAGES[SITE / "claim" / f"{row.study}-{row.claim}.html"]
    section = html.unescape(text.partition(f'<section class="card" id="{row.run or row.check}"')[2])
    return section.partition("</section>")[0]


def test_the_front_page_is_small_and_every_link_stays_in_the_folder_and_leads_somewhere():
    assert (SITE / "index.html").stat().st_size < 500_000
    linked = set()
    for path, text in PAGES.items():
        assert len(ids_in(path)) == len(set(ids_in(path))), path
        for link in map(urlsplit, set(re.findall(r'(?:href|src)="(?!https://arxiv.org/|data:,)([^"]*)"', text))):
            linked.add(target := (path.parent / link.path).resolve() if link.path else path)
            assert "=" in link.fragment or link.fragment in ["", *ids_in(target)], (path, link)
    assert linked == {path for path in SITE.rglob("[!.]*") if path.is_file()}


def test_the_front_pages_key_explains_every_verdict_on_that_page_and_no_other():
    key, _, below = PAGES[SITE / "index.html"].partition("What the verdicts mean")[2].partition("</ul>")
    explained, used = (set(re.findall(r'class="verdict ([^"]*)"', part)) for part in (key, below))
    assert explained == used != set()


def test_every_address_of_the_released_page_is_still_on_the_front_page():
    shown = subprocess.run(["git", "show", "ffb9a06:audit/index.html"], cwd=WORKFLOW, capture_output=True, text=True)
    if shown.returncode:
        pytest.skip("this checkout's history lacks the release")
    old = set(re.findall(r'<(?:article|section|figure)[^>]* id="([^"]*)"', shown.stdout))
    assert (len(old) > 100, old - set(ids_in(SITE / "index.html"))) == (True, set())


def test_each_verdict_stands_on_its_claims_page_with_all_that_it_rests_on():
    for row in VERDICTS.fillna({"run": ""}).itertuples():
        section = section_of(row)
        assert f"</span>{row.verdict}</span></h2>" in section, row
        if row.run and row.verdict != "not tested":
            parts = {"method", "result", "null", "rows", *["transcripts"] * (row.check == "rerun")}
            assert parts <= set(re.findall(rf'id="{row.run}--(\w+)"', section)), row
            assert ('class="drawing"' in section) == (row.verdict not in ("matches", "differs")), row
        if row.verdict == "not tested":
            assert "What it would take" in section, row
            assert ('class="drawing"' in section) == ("It decides nothing" in section), row


def test_a_claims_rows_give_its_estimate():
    rows = read_table(SITE / "claim" / "brainrot-junk-raises-held-out-loss.brainrot-cpu.csv").groupby("arm")["value"]
    estimate = VERDICTS.set_index(["claim", "run"]).loc[("junk-raises-held-out-loss", "brainrot-cpu"), "estimate"]
    assert rows.mean()["m1-100"] - rows.mean()["m1-0"] == pytest.approx(estimate, abs=1e-5)


def test_an_interval_is_drawn_against_zero_the_smallest_effect_and_the_papers_value():
    test = next(claim for claim in CLAIMS if claim.id == "tools-do-not-help").recalculation
    drawing = drawing_of(test, {"low": -4, "estimate": -1, "high": 2, "level": 0.95})
    # From the paper's -6 to 2, on 4% to 96%.
    assert (drawing.zero, drawing.band) == (73, (50, 73))
    assert [mark.at for mark in drawing.marks] == [[27, 61.5, 96], [50], [4]]


@pytest.mark.parametrize(
    ("mean", "said"),
    [
        (0.3, "Too few are made: the mean is 0.3, and would have to be clearly above 0.5."),
        (0.6, "We cannot rule out that too few are made: the mean is 0.6, which is above the 0.5 needed, but its"),
    ],
)
def test_a_floors_reason_agrees_with_its_numbers(mean, said):
    assert str(AtFloor(Floor(where={}, at=0.5, reason="Too few are made"), Estimate(mean, 0.1, 7, 8))).startswith(said)


def test_a_floor_on_a_share_speaks_in_per_cent_and_never_below_none():
    said = str(AtFloor(Floor(where={}, at=0.5, reason="Too few"), Estimate(0.6, 0.5, 2, 3), is_share=True))
    assert re.findall(r"[\d-]+%", said) == ["60%", "50%", "95%", "0%"]


def test_every_command_on_the_site_is_one_that_a_test_runs():
    kinds = {command[:3] if command[1] == "llm-decay" else (command[0], command[1][:8]) for command in COMMANDS}
    # tests/audit/test_verify.py runs `verify` on this checkout.
    assert kinds == {("./run", "figures/"), *(("./run", "llm-decay", name) for name in ("claim", "show", "verify"))}
    assert not [text for text in PAGES.values() if text.count("./run ") != text.count('class="command"')]


def test_every_claim_and_show_command_runs_and_gives_the_sites_verdicts(monkeypatch):
    """Opening a run and drawing its null worlds are done once here, and not for each of some 150 commands."""
    monkeypatch.chdir(WORKFLOW)
    runs, worlds = {run.folder.name: run for run in RUNS}, Worlds(SITE / "nulls.csv")
    monkeypatch.setattr(working, "open_verified", lambda folder: runs[folder.name])
    monkeypatch.setattr(verdicts, "Worlds", lambda: worlds)
    monkeypatch.setattr("llm_decay.audit.claims.load_papers", lambda folder: PAPERS)
    asked = [command[2:] for command in COMMANDS if command[2:3] in [("claim",), ("show",)]]
    assert {command[1:] for command in asked if command[0] == "claim"} == {(one.study, one.id) for one in CLAIMS}
    for command in asked:
        done = CliRunner().invoke(main, command)
        assert done.exit_code == 0, (command, done.output)
        if command[0] == "show":
            assert "\n-- " in done.output, command
            assert "Texts not shown" not in done.output, command
        else:
            rows = VERDICTS[(VERDICTS["study"] == command[1]) & (VERDICTS["claim"] == command[2])]
            said = re.findall(r"(?m)^(re\w+): ([A-Z ]+)$", done.output)
            assert said == list(zip(rows["check"], rows["verdict"].str.upper(), strict=True)), command


@pytest.mark.real_run
def test_every_figure_command_runs():
    """`./run` has just drawn them, so this draws nothing while other tests read the checkout."""
    targets = [command[1] for command in COMMANDS if command[1].startswith("figures/")]
    subprocess.run(["./run", *targets], cwd=WORKFLOW, env=variables(), check=True)
    assert {(WORKFLOW / target).read_bytes() for target in targets} == {
        one.read_bytes() for one in SITE.glob("run/*.svg")
    }


def test_every_published_figure_has_a_caption_with_n_and_keeps_to_the_palette():
    drawn, palette = sorted(SITE.glob("run/*.svg")), set(map(to_hex, [*COLOURS, *colormaps["cividis"].colors]))
    assert len(drawn) == sum(len(run.manifest.figures()) for run in RUNS)
    for path in drawn:
        svg = path.read_text()
        point, note = (re.search(f"<dc:{tag}>(.*?)<", svg)[1] for tag in ("title", "description"))
        assert (len(point.split()) >= 6, "n = " in note) == (True, True), path.name
        all_but_greys = re.findall(r"(?:stroke|fill): (#(?!(\w\w)\2\2)\w{6})", svg)
        assert {colour for colour, _ in all_but_greys} <= palette, path.name


def test_a_verdict_lists_the_general_departures_and_those_of_its_own_scale_alone():
    scales = {run.manifest.run: run.manifest.parts[0].config.scale for run in RUNS if run.manifest.check == "rerun"}
    shown = set()
    for row in VERDICTS.query("check == 'rerun' and run.notna()").itertuples():
        section = section_of(row)
        paper = next(paper for paper in PAPERS if paper.study == row.study)
        general, at = paper.departures["rerun"], paper.departures_at
        found = {one for some in (general, *at.values()) for one in some if f"<li>{one}</li>" in section}
        assert found == {*general, *at.get(scales[row.run], [])}, row
        shown |= found
    assert len(shown) > 8


@pytest.mark.parametrize(("count", "heading"), [(10_000, b"model,item,value"), (10_001, b"item,value")])
def test_a_long_file_leaves_to_its_page_what_all_rows_share(count, heading):
    rows = rows_of(pd.DataFrame({"model": "m", "item": range(count), "value": 1}), "value")
    assert (rows.csv.split()[0], len(rows.csv.split()) - 1) == (heading, count)
    assert (rows.shared, rows.columns) == ({"model": "m"}, ["item", "value"])


def test_a_run_that_could_pass_on_only_its_baseline_has_no_texts():
    has = {run.folder.name: Transcripts(run).has_texts for run in RUNS if run.folder.name.endswith("-large")}
    assert {name for name in has if not has[name]} == {"brainrot-large", "compounding-large"}


def test_texts_come_from_the_store_alone_and_never_from_a_local_run(tmp_path):
    run = PublishedRun.open(shutil.copytree(WORKFLOW / "evidence/delegate-open", tmp_path / "evidence/delegate-open"))
    for receipt in run.receipts.values():
        for name, sha256 in receipt.outputs.items():
            if content := Store(WORKFLOW / "store").find(path := f"{receipt.folder}/{name}", sha256):
                (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / path).write_bytes(content)
    claim = next(claim for claim in CLAIMS if claim.id == "documents-degrade")

    def quotes():
        return sum(passage.is_quoted for case in Transcripts(run).of(claim) for passage in case.passages)

    assert list(tmp_path.rglob("relays.jsonl"))
    assert quotes() == 0
    (tmp_path / "store").symlink_to(WORKFLOW / "store")
    assert quotes() > 0


def findings(verdicts, folder=CONFIG / "summaries"):
    return {study: one.finding for study, one in load_summaries(folder, PAPERS, RUNS, verdicts).items()}


def test_every_paper_has_a_current_finding_plain_headlines_both_scales_and_each_run_described():
    summaries = load_summaries(CONFIG / "summaries", PAPERS, RUNS, VERDICTS)
    for paper in PAPERS:
        summary, own = summaries[paper.study], VERDICTS[VERDICTS["study"] == paper.study]
        told = {claim for claims in summary.finding.rests_on.values() for claim in claims}
        assert told, f"The verdicts have left config/summaries/{paper.study}.yaml behind."
        assert set(re.findall(r"\]\((.*?)\)", f"{summary.finding.found} {summary.finding.ours}")) <= told
        assert set(summary.headlines) == {claim.id for claim in paper.claims if claim.headline}
        assert set(summary.notes) <= set(own["claim"])
        assert set(summary.runs) == set(own["run"].dropna()) - {"printed"}
        assert not paper.arxiv or (summary.finding.caveat and list(summary.scale) == list(summary.finding.scale) != [])


@pytest.mark.parametrize("change", [{"verdict": "reversed"}, {"run": "a-strangers"}], ids=["changed", "added"])
def test_a_finding_gives_way_to_a_count_once_the_verdicts_leave_it_behind(change):
    changed = VERDICTS.copy()
    row = changed.query("claim == 'decay-compounds' and run == 'compounding-large'").index.item()
    changed.loc[row if "verdict" in change else len(changed)] = dict(changed.loc[row]) | change
    assert findings(changed)["compounding"].found.startswith("The verdicts of our reruns are: ")
    assert findings(changed)["delegate"] == findings(VERDICTS)["delegate"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("question:", "qestion:", "qestion: unknown key"), ("generated.records", "generated.recrds", "there is no")],
)
def test_a_bad_summary_is_named(tmp_path, old, new, message):
    (tmp_path / "delegate.yaml").write_text((CONFIG / "summaries/delegate.yaml").read_text().replace(old, new))
    with pytest.raises(UserError, match=rf"(?s)delegate\.yaml.*{message}"):
        findings(VERDICTS, tmp_path)


@pytest.mark.parametrize("name", ["claim/delegate-no-plateau.printed.csv", "site.js", "claim/delegate-gone.html"])
def test_verify_names_any_file_of_the_site_that_is_changed_or_left_over(published, name):
    Path("audit", name).write_text("changed")
    assert [problem.split()[0] for problem in verify(Path()).problems["verdicts"]] == [f"audit/{name}"]


def test_the_released_render_still_gives_the_front_page():
    assert page.render(PAPERS, RUNS, VERDICTS, WORKFLOW / "figures") == PAGES[SITE / "index.html"]
