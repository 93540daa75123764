"""The audit page in Chromium, opened from disk."""

import os
import shutil
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from playwright.sync_api import sync_playwright

from llm_decay.audit import page as audit_page
from llm_decay.audit.claims import load_papers
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.verdicts import all_verdicts
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.tables import read_table

pytestmark = pytest.mark.xdist_group("browser")
VERDICTS = read_table(WORKFLOW / "audit" / "claims.csv")
HOSTILE = """<script>document.title = "run"</script><img src=x onerror="document.title = 'run'"> {{ 7 * 7 }} &amp;"""


@pytest.fixture(scope="module")
def browser():
    found = next(
        filter(None, map(shutil.which, [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"])),
        None,
    )
    if found is None:
        pytest.skip("no Chromium on PATH or in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=found, args=["--disable-background-networking", "--disable-component-update"]
        )


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.requested, page.faults = [], []
    page.on("request", lambda request: page.requested.append(request.url))
    page.on("pageerror", lambda error: page.faults.append(error))
    page.goto((WORKFLOW / "audit" / "index.html").as_uri())
    return page


def test_the_page_needs_no_other_file_and_fits_a_phone_with_everything_open(phone):
    phone.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    phone.wait_for_selector("details img")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    assert phone.evaluate("Promise.all([...document.images].map(image => image.decode())).then(all => all.length)") > 4
    assert ([url for url in phone.requested if not url.startswith("data:")], phone.faults) == ([phone.url], [])


def test_the_filters_show_what_the_table_holds(phone):
    assert phone.locator(".check:visible").count() == len(VERDICTS)
    for study, verdict in [("brainrot", "inconclusive"), ("", "differs"), ("arithmetic", ""), ("delegate", "reversed")]:
        phone.select_option("select#study", study)
        phone.select_option("select#verdict", verdict)
        rows = VERDICTS[VERDICTS["study"].str.contains(study) & ((VERDICTS["verdict"] == verdict) | (not verdict))]
        assert phone.locator(".check:visible").count() == len(rows)
        assert phone.locator("article:visible").count() == len(rows.groupby(["study", "claim"]))


def test_every_link_leads_somewhere(phone):
    links = [urlparse(link) for link in phone.eval_on_selector_all("a", "links => links.map(link => link.href)")]
    local = [link for link in links if link.scheme == "file"]
    targets = set(phone.eval_on_selector_all("[id]", "all => all.map(element => element.id)"))
    assert len(local) > 100
    assert all(Path(unquote(link.path)).is_file() and link.fragment in {"", *targets} for link in local)


def test_a_check_leads_to_the_figure_of_its_own_run(phone):
    links = phone.eval_on_selector_all(
        ".check details p:has(a:text-is('figure'))", "all => all.map(one => [...one.children].map(link => link.href))"
    )
    pairs = [(Path(urlparse(receipt).path).parent.name, figure) for *_, receipt, figure in links]
    assert all(f"#{run}-" in figure or f"/figures/{run}/" in figure for run, figure in pairs)
    assert {"#" in figure for _, figure in pairs} == {True, False}


def test_text_stays_text(browser, tmp_path):
    (paper, *_), run = load_papers(WORKFLOW / "config" / "claims"), PublishedRun.open(WORKFLOW / "evidence" / "printed")
    claim = paper.claims[0].model_copy(update={"statement": HOSTILE, "source": HOSTILE})
    paper = paper.model_copy(update={"title": HOSTILE, "claims": [claim], "departures": {"recalculation": [HOSTILE]}})
    (tmp_path / "page.html").write_text(
        audit_page.render([paper], [run], all_verdicts([claim], [run]), WORKFLOW / "figures")
    )
    page = browser.new_page()
    page.goto((tmp_path / "page.html").as_uri())
    assert page.title() != "run"
    assert (page.text_content("h3"), page.text_content("li")) == (HOSTILE, HOSTILE)
