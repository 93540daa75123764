"""The manual and the credits keep up with the product."""

import re

import pytest
import yaml

from llm_decay.core.layout import CONFIG, WORKFLOW
from llm_decay.core.tables import read_table

PAGES = [WORKFLOW / "README.md", *sorted((WORKFLOW / "docs").glob("*.md"))]


def test_every_outside_source_has_one_credit_with_its_terms():
    sources = yaml.safe_load((CONFIG / "sources.yaml").read_text())
    references = yaml.safe_load((WORKFLOW / "CITATION.cff").read_text())["references"]
    credited = [name for reference in references for name in reference.get("keywords", [])]
    assert sorted(credited) == sorted(name for name, source in sources.items() if "embedded" not in source)
    assert all(reference.get("license") or reference.get("notes") for reference in references)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]


def test_each_number_in_the_readmes_findings_is_in_the_audit():
    findings = (WORKFLOW / "README.md").read_text().partition("## Findings")[2].partition("![")[0]
    audit = read_table(WORKFLOW / "audit" / "claims.csv")[["estimate", "low", "high"]].abs()
    triples = re.findall(r"([\d.]+)[a-z ]* \(-?([\d.]+) to -?([\d.]+)\)", findings)
    assert len(triples) >= 5
    for value, *ends in triples:
        rounded = audit.round(len(value.partition(".")[2]))
        assert (float(value), {*map(float, ends)}) in [(one, {*others}) for one, *others in rounded.to_numpy()]
    for number in re.findall(r"\d\.\d+", findings):
        assert (audit.round(len(number) - 2) == float(number)).any(axis=None)
