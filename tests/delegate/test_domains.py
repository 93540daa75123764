"""What must hold in every domain, on a document of our own."""

import re
from random import Random

import pytest

from benchmarks.samples import SAMPLES
from llm_decay.documents import catalogue
from llm_decay.documents.comparing import compare
from llm_decay.documents.records import LAYOUT, UNPARSED

every_sample = pytest.mark.parametrize("name", SAMPLES)


def held(name, reference, candidate):
    file = SAMPLES[name].file
    return compare(name.partition("/")[0], {file: reference}, {file: candidate})


def unseen(name, text, candidates):
    """What was done in each candidate that still scores 1."""
    return [what for what, candidate in candidates if held(name, text, candidate).score == 1]


def test_the_papers_52_domains_each_have_a_sample():
    assert len(catalogue.DOMAINS) >= 52
    assert {name.partition("/")[0] for name in SAMPLES} == {*catalogue.DOMAINS, *catalogue.OTHER_DOMAINS}


@every_sample
def test_it_parses_into_named_fields(name):
    sample = SAMPLES[name]
    records = catalogue.load(name.partition("/")[0]).records(sample.file, sample.text(range(12)))
    assert [entry for entry in records if entry.kind == UNPARSED] == []
    assert sum(entry.kind != LAYOUT and bool(entry.fields) for entry in records) >= 12


@every_sample
def test_harmless_rewrites_score_one(name):
    sample = SAMPLES[name]
    text = sample.text(range(12))
    rewrites = [sample.rewritten(text, how) for how in sample.harmless]
    assert len({text, *rewrites}) >= 3
    for candidate in (text, "\ufeff" + text.replace("\n", "\r\n"), text.rstrip("\n"), *rewrites):
        found = held(name, text, candidate)
        assert [change for change in found.changes if change.outcome != "kept"] == []
        assert (found.score, found.warnings) == (1, [])
        assert found.paper_like in (1, None)


@every_sample
def test_every_digit_is_seen(name):
    text = SAMPLES[name].text(range(2))
    digits = [found.start() for found in re.finditer(r"\d", text)]
    changed = [
        (text[max(at - 20, 0) : at + 1], f"{text[:at]}{(int(text[at]) + 1) % 10}{text[at + 1 :]}") for at in digits
    ]
    assert changed
    assert unseen(name, text, changed) == []


@every_sample
def test_every_word_is_seen(name):
    text = SAMPLES[name].text(range(2))
    words = re.finditer(r"[A-Za-z]{2,}", text)
    assert unseen(name, text, [(word[0], f"{text[: word.end()]}q{text[word.end() :]}") for word in words]) == []


@every_sample
def test_no_line_is_dropped_doubled_or_added_unseen(name):
    text = SAMPLES[name].text(range(2))
    lines = text.split("\n")
    candidates = [
        ((line, new), "\n".join([*lines[:at], *new, *lines[at + 1 :]]))
        for at, line in enumerate(lines)
        if re.search(r"\w", line) and not line.startswith("<?xml")
        for new in ([], [line, line], [line, "Here is your file"])
    ]
    assert unseen(name, text, candidates) == []


@every_sample
def test_losing_k_of_n_records_costs_about_k_in_n(name):
    sample, random = SAMPLES[name], Random(name)
    text = sample.text(range(40))
    for lost in (1, 10, 20):
        found = held(name, text, sample.text(sorted(random.sample(range(40), 40 - lost))))
        assert 1 - found.score == pytest.approx(lost / 40, rel=0.2)
        assert found.counts["invented"] == 0
        assert found.paper_like is None or found.paper_like < 1


@every_sample
def test_a_doubled_or_invented_record_and_a_cut_cost_their_share(name):
    sample = SAMPLES[name]
    text = sample.text(range(20))
    for places in ([*range(8), *range(7, 20)], [*range(8), 25, *range(8, 20)]):
        assert 0.9 < held(name, text, sample.text(places)).score < 1
    for share in (0.33, 0.6, 0.9):
        assert held(name, text, text[: int(share * len(text))]).score == pytest.approx(share, abs=0.17)
    assert held(name, text, "").score == 0


@every_sample
def test_any_wreck_gets_a_score_on_either_side(name):
    text, random = SAMPLES[name].text(range(3)), Random(name)
    for _ in range(12):
        wreck = list(text)
        for at in random.sample(range(len(text)), 8):
            wreck[at] = random.choice(["", *"\"'<>{}[]()\\;#\n\t\0\ud800é@%&"])
        wreck = "".join(wreck)
        assert held(name, wreck, wreck).score == 1
        assert 0 <= held(name, text, wreck).score < 1
        assert 0 <= (held(name, wreck, text).paper_like or 0) <= 1
