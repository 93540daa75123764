"""What `llm-decay profile` does before any model runs."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from llm_decay.cli import main
from llm_decay.core.profile import MOST_CHARACTERS, MOST_ITEMS
from llm_decay.core.records import read_written
from llm_decay.delegate.prepare.environments import read_environments
from llm_decay.profiling import sizing
from llm_decay.profiling.request import Request, prepare
from llm_decay.workflow.config import load_config

HOSTED = ["http://127.0.0.1:9/v1", "--name=mine"]


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("LLM_DECAY_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LLM_DECAY_GPUS", "0")
    monkeypatch.setattr(sizing.os, "sched_getaffinity", lambda _: {0, 1})


def planned(*arguments):
    return CliRunner().invoke(main, ["profile", "--dry-run", *map(str, arguments)])


def test_a_longer_budget_or_a_smaller_model_gets_more_work():
    def size(model, minutes=None):
        return prepare(Request(model, minutes=minutes)).overrides["profile"]["size"]

    assert size("smollm2-1.7b") < size("smollm2-135m") < size("smollm2-135m", 60)
    assert size("HuggingFaceTB/SmolLM2-135M-Instruct") == size("smollm2-135m", 10)


def test_a_budget_buys_more_items_before_longer_chains():
    small, large = (prepare(Request("smollm2-135m", minutes=minutes)).overrides for minutes in (4, 10))
    assert small["telephone"]["generations"] == large["telephone"]["generations"] == 2
    assert small["profile"]["items"] < large["profile"]["items"] == 8 * large["delegate"]["generated"]["per_domain"]
    assert len(read_written(Path(large["sources"]["entity-texts"]["path"]))) == large["profile"]["items"]


def test_tests_are_chosen_by_name_and_share_a_limit_on_dollars():
    request = Request(
        "gpt-4o", tests="Word-Problems, chains,", dollars=6, endpoint={"prices": {"prompt": 1, "reply": 2}}
    )
    config = load_config(prepare(request).overrides)
    assert config.profile.studies == ["telephone", "arithmetic"]
    assert config.telephone.budget.dollars + config.arithmetic.gsm.budget.dollars == pytest.approx(6)


@pytest.mark.parametrize(("words", "form"), [(5, "control-matched"), (50, "junk-matched")])
def test_a_corpus_gets_three_seeds_and_the_side_with_shorter_texts_takes_the_others_steps(words, form):
    for name, count in {"corpus": 20, "control": words}.items():
        Path(f"{name}.csv").write_text("body\n" + ("word " * count + "\n") * 500)
    request = Request("smollm2-135m", corpus=Path("corpus.csv"), control=Path("control.csv"), column="body")
    config = load_config(prepare(request).overrides)
    study = config.brainrot
    assert (study.seeds, study.selection.draw_per_seed, study.side.forms[0]) == ([0, 1, 2], True, form)
    assert config.sources[study.ready_made["m1-control"]].path == str(Path("control.csv").resolve())
    assert study.ready_made_columns == {"m1-junk": "body", "m1-control": "body"}


def test_cost_is_stated_and_a_limit_is_shared_among_the_tests():
    # At size 1, there are 12 texts and 16 documents of 80 tokens to write, and 8 answers of 220.
    assert "about $4.00," in planned(*HOSTED, "--size=1", "--prices", 0, 1000).output
    config = load_config(
        prepare(Request("gpt-4o", dollars=6, endpoint={"prices": {"prompt": 1, "reply": 2}})).overrides
    )
    budgets = [part.budget.dollars for part in (config.telephone, config.delegate, config.arithmetic.gsm)]
    assert sum(budgets) == pytest.approx(6)


@pytest.mark.parametrize(
    "content",
    [
        'text\nNA\n"two\nlines"\n',
        '\ufeffMy texts\r\n\r\n Text ;note\r\nNA;\r\n;\r\n"two\r\nlines";x\r\n',
        'id\tTEXT\n1\tNA\n2\t"two\nlines"\n',
    ],
)
def test_texts_as_people_save_them_give_the_same_profile(content):
    Path("texts.csv").write_bytes(content.encode())
    kept = prepare(Request("smollm2-135m", texts=Path("texts.csv"))).overrides["sources"]["own-texts"]["path"]
    assert read_written(Path(kept)) == [{"name": "text1", "text": "NA"}, {"name": "text2", "text": "two\nlines"}]


def test_each_document_gets_edits_whose_result_is_known():
    Path("a.csv").write_bytes("\ufeffitem,kind\r\npear,fruit\r\nfig,fruit\r\nFig,fruity".encode())
    Path("notes").mkdir()
    Path("notes/b.txt").write_text("1 2\n")
    request = Request("smollm2-135m", documents=(Path("a.csv"), Path("notes")))
    table, note = read_environments(Path(prepare(request).overrides["sources"]["own-documents"]["path"])).values()
    assert (table.domain, note.domain) == ("spreadsheet", "text")
    assert table.seed == {"a.csv": "item,kind\npear,fruit\nfig,fruit\nFig,fruity\n"}
    # "fruit" is part of a longer word, and "fig" also has a capital.
    assert table.edits[1].forward.text == 'Replace "item" with "marigold".'
    assert [edit.result for edit in note.edits] == [{"b.txt": "1: 1 2\n"}]


def test_a_long_text_gets_room_for_its_rewrite():
    Path("texts.jsonl").write_text(json.dumps({"text": "word " * 1400}))
    config = load_config(prepare(Request("smollm2-135m", texts=Path("texts.jsonl"))).overrides)
    assert config.telephone.sampling.max_new_tokens > 2000


def test_the_longest_reply_holds_for_every_test():
    Path("posts.jsonl").write_text(json.dumps({"text": "word " * 9000}))
    config = load_config(prepare(Request("smollm2-135m", corpus=Path("posts.jsonl"), max_tokens=999)).overrides)
    asked = [part.sampling for part in (config.telephone, config.delegate, config.arithmetic.gsm)]
    assert [one.max_new_tokens for one in (*asked, config.brainrot.replying.prompts)] == [999] * 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["empty"], "empty is not a model's folder"),
        (["not a hub id"], "is no folder here"),
        (["smollm2-135m", "--name=x"], "options for an endpoint do not apply"),
        (["smollm2-1.7b", "--minutes=1"], "The smallest profile needs a budget of about"),
        (["smollm2-135m", "--label=../up"], "profile.label"),
        (["smollm2-135m", "--texts=short.csv", "--column=body"], "no header row that names body"),
        (["smollm2-135m", "--texts=long.csv"], "more than 50,000 characters"),
        (["smollm2-135m", "--texts=many.csv"], "too many texts"),
        (["smollm2-135m", "--documents=empty"], "holds no file"),
        (["smollm2-135m", "--documents=short.csv", "--documents=short.csv"], "Two documents are called short.csv"),
        (["smollm2-135m", "--corpus=short.csv"], "holds 2 characters, and training takes"),
        (["smollm2-135m", "--tests=chain"], "no test 'chain'. Choose from corpus, chains, relays, word-problems"),
        (["smollm2-135m", "--tests=corpus"], "need --corpus"),
        (["smollm2-135m", "--tests=relays", "--texts=short.csv"], "Add chains"),
        (["smollm2-135m", "--corpus=long.csv", "--control=short.csv"], "short.csv holds 2 characters"),
        ([*HOSTED, "--corpus=long.csv"], "needs a hub id or a folder"),
        ([*HOSTED, "--dollars=1"], "--dollars needs an endpoint and its --prices"),
        ([*HOSTED, "--endpoint=[1]"], "give a JSON object"),
        ([*HOSTED, '--endpoint={"concurency": 1}'], "concurency: unknown key"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    Path("empty").mkdir()
    Path("short.csv").write_text("text\nhi\n")
    Path("long.csv").write_text("text\n" + "a" * (MOST_CHARACTERS + 1))
    Path("many.csv").write_text("text\n" + "a\n" * (MOST_ITEMS + 1))
    refused = planned(*arguments)
    assert (refused.exit_code != 0, message in refused.output) == (True, True), refused.output


def test_misnamed_prices_are_refused_by_their_key():
    refused = planned(*HOSTED, "--dollars=1", '--endpoint={"prices": {"in": 1, "out": 1}}')
    assert (refused.exit_code, "prices.in: unknown key" in refused.output) == (1, True)
