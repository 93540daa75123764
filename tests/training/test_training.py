import signal
import subprocess
from pathlib import Path
from random import Random

import pytest
import torch
import transformers
from safetensors.torch import load_file

import toys
from driving import script, start, variables, wait_until
from llm_decay.core.errors import UserError
from llm_decay.core.records import write_records
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table
from llm_decay.models.loading import load_model
from llm_decay.models.prompts import Prompter
from llm_decay.training import loop
from llm_decay.training.batches import batches, keeps_examples_apart, summed_loss
from llm_decay.training.examples import Example, document, exchange, fit
from llm_decay.training.settings import Execution, Hyperparameters, Training
from llm_decay.training.stage import train

_random = Random(0)
# Short and long together, as junk and control are.
EXAMPLES = [document(_random.choices(range(2, 600), k=_random.choice([3, 5, 60])), 1) for _ in range(13)]
RECIPE = Hyperparameters(learning_rate=1e-3, batch_size=4, epochs=2, warmup_share=0.2, max_length=128)


def trained(weights, name, hparams=RECIPE, **execution):
    step = Step.within(Path(name).absolute())
    train(weights, EXAMPLES, Training(recipe=hparams, execution=Execution(**execution), seed=0), step)
    return load_file(step.out / "model.safetensors"), read_table(step.out / "curve.csv"), step.facts


def padded(examples):
    width = max(len(example.ids) for example in examples)
    mask = torch.tensor([[1] * len(example.ids) + [0] * (width - len(example.ids)) for example in examples])
    ids = torch.tensor([example.ids + [1] * (width - len(example.ids)) for example in examples])
    return {"input_ids": ids, "attention_mask": mask, "labels": ids.masked_fill(mask == 0, -100)}


@pytest.fixture(scope="module")
def textbook(tiny_model):
    """Padded batches, transformers' own loss and schedule, and nothing clever."""
    model, losses = load_model(tiny_model, "cpu").train(), []
    optimizer = torch.optim.AdamW(model.parameters(), lr=RECIPE.learning_rate, weight_decay=0)
    schedule = transformers.get_cosine_schedule_with_warmup(optimizer, 2, 8)
    for batch in batches(EXAMPLES, RECIPE, 0):
        loss = model(**padded(batch)).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append(loss.item())
    return model.state_dict(), losses


@pytest.mark.parametrize(
    "execution",
    [
        {},
        {"micro_batch_tokens": 10},
        {"gradient_checkpointing": True},
        {"processes": 2, "micro_batch_tokens": 64, "checkpoint_seconds": 0},
    ],
    ids=["whole batch", "accumulated", "recomputed", "two processes"],
)
def test_however_a_step_is_split_it_is_the_textbook_step(tiny_model, textbook, execution):
    weights, curve, facts = trained(tiny_model, "run", **execution)
    assert list(curve["loss"]) == pytest.approx(textbook[1], abs=1e-4)
    torch.testing.assert_close(weights, dict(textbook[0]), atol=1e-4, rtol=0)
    assert (facts["optimiser_steps"], facts["tokens"]) == (8, 2 * sum(len(example.ids) - 1 for example in EXAMPLES))


def test_a_model_that_attends_across_the_join_gets_one_example_a_pass(tmp_path, tiny_model):
    weights = toys.save_language_model(tmp_path / "model", "bloom")
    model = load_model(weights, "cpu")
    assert keeps_examples_apart(load_model(tiny_model, "cpu"))
    assert not keeps_examples_apart(model)
    expected = model(**padded(next(batches(EXAMPLES, RECIPE, 0)))).loss.item()
    assert trained(weights, "run")[1]["loss"][0] == pytest.approx(expected, abs=1e-4)


def test_only_the_answer_and_its_end_token_are_learned(tiny_model):
    tokenizer = toys.tokenizer()
    example = exchange(Prompter(tokenizer), "Say hello.", "Hello!")
    assert tokenizer.pad_token_id == tokenizer.eos_token_id
    assert (
        tokenizer.decode([token for token, learned in zip(example.ids, example.learned, strict=True) if learned])
        == " Hello!</s>"
    )
    assert example.ids.count(tokenizer.bos_token_id) == 1

    model, ids = load_model(tiny_model, "cpu"), torch.tensor([example.ids])
    expected = model(input_ids=ids, labels=ids.masked_fill(~torch.tensor([example.learned]), -100)).loss
    assert (summed_loss(model, [example], model.device) / example.targets).item() == pytest.approx(expected.item())


def test_packing_keeps_every_token_and_cutting_drops_what_has_nothing_to_learn():
    blocks = fit(EXAMPLES, 32, packing=True)
    assert [token for block in blocks for token in block.ids] == [
        token for example in EXAMPLES for token in example.ids
    ]
    assert {len(block.ids) for block in blocks[:-1]} == {32}
    assert fit([Example([1, 2, 3], [False, False, True])], 2, packing=False) == []


def test_divergence_is_an_error_and_not_a_checkpoint(tiny_model):
    with pytest.raises(UserError, match="diverged"):
        trained(tiny_model, "run", RECIPE.model_copy(update={"learning_rate": 1e30}))


def test_the_fsdp_settings_are_ones_that_accelerate_accepts(tiny_model):
    plugin = loop.fsdp_plugin()
    plugin.set_auto_wrap_policy(load_model(tiny_model, "cpu"))
    assert [kind.__name__ for kind in plugin.auto_wrap_policy.keywords["transformer_layer_cls"]] == [
        "LlamaDecoderLayer"
    ]


def test_a_killed_and_resumed_run_equals_an_unbroken_one(tmp_path):
    weights = toys.save_language_model(tmp_path / "model", attention_dropout=0.2)
    hparams = RECIPE.model_copy(update={"epochs": 12})
    settings = Training(recipe=hparams, execution=Execution(checkpoint_seconds=0), seed=0)
    Path("texts").mkdir()
    write_records([{"ids": example.ids[:-1]} for example in EXAMPLES], Path("texts/texts.jsonl"))
    Path("texts/batching.json").write_text("{}")
    command = script(
        "brainrot_pretrain",
        f"--weights={weights}",
        "--texts=texts",
        "--out=out",
        f"--settings={settings.model_dump_json()}",
    )

    process = start(command)
    wait_until(lambda: any(Path(".cache/work").glob("*/resume/step-0000000[1-9]*")), process)
    process.send_signal(signal.SIGKILL)
    process.wait()
    assert not Path("out").exists()
    (resume,) = Path(".cache/work").glob("*/resume")
    (resume / "partial").mkdir(exist_ok=True)
    (resume / "partial" / "optimizer.bin").write_bytes(b"half written")
    assert (
        "Resuming after step"
        in subprocess.run(command, env=variables(), check=True, capture_output=True, text=True).stdout
    )

    unbroken, curve, _ = trained(weights, "unbroken", hparams)
    torch.testing.assert_close(load_file("out/model.safetensors"), unbroken, atol=0, rtol=0)
    assert read_table(Path("out/curve.csv")).equals(curve)
    assert not resume.exists()


@pytest.mark.parametrize("has_it", [True, False])
def test_bfloat16_is_used_only_on_a_cpu_that_has_it_and_the_receipt_says_so(tiny_model, textbook, monkeypatch, has_it):
    monkeypatch.setattr(loop, "has_bfloat16", lambda: has_it)
    weights, curve, facts = trained(tiny_model, "mixed", cpu_dtype="bfloat16")
    gap = max(abs(ours - exact) for ours, exact in zip(curve["loss"], textbook[1], strict=True))
    assert (gap > 1e-4, gap < 0.05) == (has_it, True)
    assert facts["precision"] == ("bf16 on float32 weights" if has_it else "float32")
    assert {weight.dtype for weight in weights.values()} == {torch.float32}
