"""In every domain: if two files differ in any byte, the report says so, and where."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.mutations import CONTENT, FORM
from benchmarks.samples import SAMPLES
from benchmarks.unreported import unreported
from llm_decay.documents import alignment
from llm_decay.documents.comparing import compare_document
from llm_decay.documents.versions import Document, decoded
from llm_decay.documents.words import edits

BYTES = [
    b"",
    b" ",
    b"\t",
    b"\n",
    b"\r",
    b"\r\n",
    b"0",
    b"'",
    b'"',
    b"\\",
    b"}",
    b"\0",
    b"\xff",
    b"\xc2\xa0",
    b"\xef\xbb\xbf",
]


def compared(name, old, new):
    file = SAMPLES[name].file if name in SAMPLES else name
    sides = (decoded(file, file, [text if isinstance(text, bytes) else text.encode()], "utf-8") for text in (old, new))
    return compare_document(Document([tuple(sides)]), name.partition("/")[0] if name in SAMPLES else None).files[0]


@pytest.mark.parametrize("name", [*SAMPLES, "notes.txt"])
def test_no_change_of_bytes_goes_unreported_alone_or_among_others(name):
    sample, random = SAMPLES.get(name, SAMPLES["fiction"]), Random(name)
    text = sample.text(range(3))
    old = text.encode()
    candidates = [old.rstrip(), old + b"\n", old.replace(b"\n", b"\r\n", 1), b"\xef\xbb\xbf" + old]
    for edits_made in (1, 1, 1, 1, 1, 1, 2, 4):
        new = old
        for at in random.sample(range(len(old)), edits_made):
            new = new[:at] + random.choice(BYTES) + new[at + random.randrange(2) :]
        candidates.append(new)
    for how in sample.harmless:
        lines = sample.rewritten(text, how).split("\n")
        candidates.append(
            "\n".join(random.choice([*CONTENT.values(), *FORM.values()])(lines, random) or lines).encode()
        )
    assert [(new, missed) for new in candidates if (missed := unreported(compared(name, old, new)))] == []
    same = compared(name, old, old)
    assert (same.findings, same.notes, same.damage) == ([], [], [])


@pytest.mark.parametrize("name", SAMPLES)
def test_a_changed_word_is_found_on_its_line_and_is_no_note(name):
    text = SAMPLES[name].text(range(4))
    for word in list(re.finditer(r"(?i)(?<![IF])cedar|(?<=\D)175|(?<=\D)1002", text))[:2]:
        last = "6" if word[0][0].isdigit() else "S" if word[0].isupper() else "s"
        file = compared(name, text, f"{text[: word.end() - 1]}{last}{text[word.end() :]}")
        line = text.count("\n", 0, word.start()) + 1
        assert line in {finding.new_line for finding in file.findings}
        assert (file.notes, file.damage, file.syntax_error) == ([], [], "")


BRACKETED = [
    "c",
    "css",
    "dbschema",
    "go",
    "geodata",
    "graphviz",
    "infra",
    "javascript",
    "json",
    "json/yaml",
    "notebook",
]
BRACKETED += ["python", "quantum", "rust", "toml"]


@pytest.mark.parametrize("name", [*BRACKETED, "geotrack", "html", "vector", "xml"])
def test_a_fault_in_syntax_is_named_and_costs_the_records_that_it_touches(name):
    text = SAMPLES[name].text(range(12))
    ends = list(re.finditer(r"[)\]}]" if name in BRACKETED else r"</\w+>(?!\n<li)", text))
    end = ends[len(ends) // 2]
    # With an edit elsewhere, which must be read as ever.
    file = compared(name, text, (text[: end.start()] + text[end.end() :]).replace("101", "102", 1))
    assert "no longer parses as" in file.syntax_error
    assert text.count("\n", 0, end.start()) + 1 in {finding.new_line for finding in file.findings}
    assert len(file.findings) <= 5


def test_a_fault_in_one_long_line_and_a_fault_that_was_mended_cost_one_record():
    text = SAMPLES["json"].text(range(20)).replace("\n", "")
    assert len(compared("json", text, text.replace('cedar_total"}', 'cedar_total"}}')).findings) == 1
    text = SAMPLES["toml"].text(range(20))
    mended = compared("toml", text.replace('"cedar"', '"cedar'), text)
    assert (len(mended.findings), mended.syntax_error) == (1, "")


def applied(old, new, hunks):
    for i, m, j, n in reversed(hunks):
        old = old[:i] + new[j:n] + old[m:]
    return old


@given(*[st.text('ab1.<" \n', max_size=30)] * 2)
def test_word_edits_turn_the_old_text_into_the_new(old, new):
    assert applied(old, new, edits(old, new)) == new


@given(*[st.lists(st.integers(0, 12), max_size=30)] * 2)
def test_hunks_do_so_too_where_sequences_are_too_long_to_align_exactly(old, new):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(alignment, "_EXACT", 4)
        assert applied(old, new, alignment.hunks(old, new)) == new
