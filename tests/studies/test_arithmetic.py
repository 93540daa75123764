from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch

from llm_decay.arithmetic import analysis, training
from llm_decay.arithmetic.addition import VOCABULARY, draw_sums, encode, place_positions, read_answers
from llm_decay.arithmetic.evaluation import evaluate
from llm_decay.arithmetic.settings import Run, Splits
from llm_decay.arithmetic.transformer import Transformer
from llm_decay.errors import UserError
from llm_decay.provenance.hashing import hash_files
from llm_decay.provenance.step import Step
from llm_decay.tables import read_table
from llm_decay.workflow.config import load_config

OPERANDS = np.array([[58, 407, 912, 263], [0, 1, 2, 30]])


def settings(format="plain", **changes):
    study = load_config({}).arithmetic
    plan = study.training.model_dump() | {"steps": 40, "batch_size": 16, "warmup_steps": 5} | changes
    model = {"layers": 1, "heads": 2, "width": 16, "block_size": 20, "dropout": 0.1}
    return Run(
        format=format,
        seed=0,
        model=model,
        training=plan,
        evaluation={"every": 10, "temperature": 0.8},
        checkpoint_seconds=0,
    )


@pytest.fixture
def sums(step):
    draw_sums(Splits(train=300, test=100, seed=0), step)
    return step.out


def tokens(*texts):
    return np.array([[VOCABULARY.index(character) for character in text] for text in texts])


@pytest.mark.parametrize(
    ("format", "rows", "positions"),
    [
        ("plain", ["58+407+912+263=1640$_", "0+1+2+30=33$_________"], [[15, 16, 17, 18], [-1, -1, 9, 10]]),
        ("reversed", ["58+407+912+263=0461$_", "0+1+2+30=33$_________"], [[18, 17, 16, 15], [-1, -1, 10, 9]]),
    ],
)
def test_the_papers_formats(format, rows, positions):
    encoded = encode(OPERANDS, format)
    assert encoded.tokens.tolist() == tokens(*rows).tolist()
    assert place_positions(encoded, format).tolist() == positions


def test_answers_are_read_as_the_paper_reads_them():
    written = tokens("1640$", "33$99", "1+3$_", "$1234", "12345")
    assert read_answers(written, "plain").tolist() == [1640, 33, 0, 0, 12345]
    assert read_answers(written, "reversed").tolist() == [461, 33, 0, 0, 54321]


def test_the_splits_share_no_sum(sums):
    train, test = ({tuple(row) for row in np.load(sums / f"{split}.npy")} for split in ("train", "test"))
    assert (len(train), len(test), train & test) == (300, 100, set())


def test_the_papers_model_has_the_papers_size():
    model = Transformer(load_config({"scale": "paper"}).arithmetic.model, len(VOCABULARY))
    # The authors' count leaves out the position table.
    assert round((sum(p.numel() for p in model.parameters()) - model.positions.weight.numel()) / 1e6, 2) == 10.63


class WrongInTheTens(Transformer):
    """Reads the operands, and writes their sum with the tens digit raised by one."""

    format = "plain"

    def forward(self, rows):
        logits = torch.zeros(*rows.shape, len(VOCABULARY))
        for row, written in zip(logits, rows.tolist(), strict=True):
            prompt = "".join(VOCABULARY[token] for token in written).partition("=")[0]
            answer = list(str(sum(map(int, prompt.split("+")))))
            answer[-2] = str((int(answer[-2]) + 1) % 10)
            for offset, character in enumerate([*answer[:: -1 if self.format == "reversed" else 1], "$"]):
                row[len(prompt) + offset, VOCABULARY.index(character)] = 50
        return logits


@pytest.mark.parametrize("format", ["plain", "reversed"])
def test_an_error_is_charged_to_its_own_place(format, sums):
    model = WrongInTheTens(settings().model, len(VOCABULARY))
    model.format = format
    rows = evaluate(model, encode(np.load(sums / "test.npy"), format), settings(format), 0)
    found = {row["place"]: (row["errors"], round(row["loss"])) for row in rows}
    assert found == {"thousands": (0, 0), "hundreds": (0, 0), "tens": (100, 50), "units": (0, 0)}


def test_an_interrupted_run_equals_an_unbroken_one(sums, monkeypatch, capsys):
    unbroken = Step.within(Path("unbroken"))
    training.train(sums, settings(), unbroken)
    losses = read_table(unbroken.out / "arithmetic_errors.csv").groupby("step")["loss"].mean()
    assert losses[40] < losses[0] - 0.2

    rate = training.learning_rate
    with monkeypatch.context() as patch:
        patch.setattr(training, "learning_rate", lambda step, plan: rate(step, plan) / (step != 27))
        with pytest.raises(ZeroDivisionError):
            training.train(sums, settings(), Step.within(Path("broken")))
    training.train(sums, settings(), resumed := Step.within(Path("broken")))
    assert "Resuming after step 20" in capsys.readouterr().out
    assert hash_files(resumed.out) == hash_files(unbroken.out)


@pytest.mark.parametrize(
    ("changes", "message"), [({"learning_rate": 1e30}, "turned NaN"), ({"batch_size": 301}, "there are 300")]
)
def test_a_run_that_cannot_work_says_why(sums, changes, message):
    with pytest.raises(UserError, match=message):
        training.train(sums, settings(**changes), Step.within(Path("run")))


def test_a_digit_that_is_never_learned_is_censored_and_not_dropped():
    losses = {"tens": [2.3, 0.4, 0.1], "units": [2.3, 2.3, 2.2]}
    rows = pd.DataFrame(
        {"format": "plain", "seed": 0, "step": 100 * index, "place": place, "errors": 1, "examples": 9, "loss": loss}
        for place, curve in losses.items()
        for index, loss in enumerate(curve)
    )
    learned = analysis.analyse({"arithmetic_errors": rows})["arithmetic_learned"]
    assert learned[["place", "step", "learned"]].to_numpy().tolist() == [["tens", 100, True], ["units", 200, False]]
