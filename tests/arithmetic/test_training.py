import copy
import math
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from transformers.models.t5.modeling_t5 import T5Attention

from benchmarks.plain_trainer import PlainLearner
from llm_decay.arithmetic.prepare.datasets import draw_sets
from llm_decay.arithmetic.prepare.examples import NEWLINE, PAD
from llm_decay.arithmetic.run.hyperparameters import hyperparameters_of
from llm_decay.arithmetic.run.learner import Batches, FromNothing
from llm_decay.arithmetic.run.loop import Training
from llm_decay.arithmetic.run.optimisers import Muon, optimisers_for, rate_share
from llm_decay.arithmetic.run.transformer import Transformer, _rotate, t5_buckets
from llm_decay.core.errors import UserError
from sums import hparams, paper


def learner_of(made, scale=1):
    """`scale` makes the weights large enough for attention to matter."""
    sets = draw_sets(made.task, made.data)
    learner = FromNothing(made, sets, "cpu")
    with torch.no_grad():
        for weight in learner.model.parameters():
            weight *= scale if weight.dim() == 2 else 1
    return learner, sets


def training(made, folder="run"):
    Path(folder).mkdir(exist_ok=True)
    return Training(learner_of(made)[0], made, "data", Path(folder))


@pytest.mark.parametrize("loss_on", ["all", "answer"])
@pytest.mark.parametrize("arm", ["reversed", "scratchpad-d-a", "multiplication", "comparison", "sorting"])
def test_ours_and_the_plain_loop_give_the_same_loss_and_gradients(arm, loss_on):
    made = hparams(arm, training={"loss_on": loss_on})
    ours, sets = learner_of(made, scale=15)
    plain = PlainLearner(made, sets, ours.model.state_dict(), "cpu")
    losses = [learner.loss(torch.arange(7, 40)) for learner in (ours, plain)]
    torch.testing.assert_close(*losses)
    sum(losses).backward()
    gradients = [{name: weight.grad for name, weight in one.model.named_parameters()} for one in (ours, plain)]
    torch.testing.assert_close(*gradients, atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize("arm", ["plain", "reversed"])
def test_cached_decoding_and_one_pass_give_the_plain_loops_tests(arm):
    made = hparams(arm, data={"information": 500})
    ours, sets = learner_of(made, scale=15)
    with torch.no_grad():
        found, wanted = (list(one.test(3)) for one in (ours, PlainLearner(made, sets, ours.model.state_dict(), "cpu")))
    assert {table for table, _ in found} == {"errors", "histograms", "information"}
    for (_, row), (_, plain) in zip(found, wanted, strict=True):
        assert {key: row[key] for key in plain} == pytest.approx(plain, abs=1e-4)


@pytest.mark.parametrize("positions", ["learned", "rope", "t5"])
def test_a_cache_and_chosen_positions_change_no_logit(positions):
    model = learner_of(hparams(model={"positions": positions}), scale=15)[0].model
    tokens, at = torch.randint(10, (3, 20)), torch.tensor([[2, 19], [0, 5], [7, 7]])
    whole, cache = model(tokens), []
    torch.testing.assert_close(model(tokens, at), whole[torch.arange(3)[:, None], at])
    pieces = [
        model(tokens[:, :9], torch.full((3, 1), 8), cache),
        *(model(part, None, cache) for part in tokens[:, 9:].split(4, 1)),
    ]
    torch.testing.assert_close(torch.cat(pieces, dim=1), whole[:, 8:], atol=1e-4, rtol=1e-4)
    # With one layer and no positions, the order of earlier tokens could not matter.
    shallow = learner_of(hparams(model={"positions": positions, "layers": 1}), scale=15)[0].model
    assert not torch.allclose(*shallow(torch.tensor([[1, 2, 3], [2, 1, 3]]))[:, -1], atol=1e-4)


def test_rope_and_t5_buckets_are_those_of_transformers():
    distances = torch.arange(300)
    assert t5_buckets(distances).tolist() == T5Attention._relative_position_bucket(-distances, False, 32, 128).tolist()
    model, keys, heads = learner_of(hparams("rope"))[0].model, torch.arange(9), torch.randn(1, 2, 9, 8)
    llama = transformers.models.llama.modeling_llama
    turns = llama.LlamaRotaryEmbedding(transformers.LlamaConfig(hidden_size=16, num_attention_heads=2))(
        heads, keys[None]
    )
    torch.testing.assert_close(
        _rotate(heads, model._view(keys, 0, None).angles[0]), llama.apply_rotary_pos_emb(heads, heads, *turns)[0]
    )


@pytest.mark.parametrize(("arm", "millions"), [("plain", 10.63), ("20m-plain", 21.25), ("100m-reversed", 99.12)])
def test_the_papers_models_have_the_papers_sizes(arm, millions):
    with torch.device("meta"):
        model = Transformer(hyperparameters_of(paper(), arm, 0).model, 15)
    # The authors' count leaves out the position table.
    assert round((sum(p.numel() for p in model.parameters()) - model.positions.weight.numel()) / 1e6, 2) == millions


def test_the_schedule_and_the_decay_are_the_papers():
    plan = hyperparameters_of(paper(), "plain", 0).training
    assert [rate_share(step, plan) for step in (1, 100, 400_050, 800_000)] == pytest.approx([0.01, 1, 0.55, 0.1])
    model = learner_of(hparams())[0].model
    (adamw,) = optimisers_for(model, plan)
    decaying = {weight for group in adamw.param_groups if group["weight_decay"] for weight in group["params"]}
    assert decaying == {weight for weight in model.blocks.parameters() if weight.dim() == 2}
    assert sum(len(group["params"]) for group in adamw.param_groups) == len(list(model.parameters()))


def test_muon_is_torchs_to_within_its_rounding():
    torch.manual_seed(0)
    start = [torch.randn(shape) for shape in [(48, 16), (16, 64)]]
    ours, theirs = (list(map(torch.nn.Parameter, copy.deepcopy(start))) for _ in range(2))
    optimisers = Muon(ours, 0.1, 0.1), torch.optim.Muon(theirs, lr=0.1, weight_decay=0.1)
    for _ in range(3):
        for one, other in zip(ours, theirs, strict=True):
            one.grad = torch.randn_like(one)
            other.grad = one.grad.clone()
        for optimiser in optimisers:
            optimiser.step()
    for one, other, first in zip(ours, theirs, start, strict=True):
        assert (one - other).norm() < 0.03 * (other - first).norm()


def test_a_masked_digit_stays_in_the_input_and_leaves_the_loss():
    made = hparams("masked-thousands", training={"loss_on": "answer"})
    sums = draw_sets(made.task, made.data)["train"]
    inputs, _, targets = Batches(sums, made, "cpu", trim=True)[torch.arange(len(sums))]
    taught = [[token for token in row if token != PAD] for row in targets.tolist()]
    answers = [[token for token in row if token != PAD] for row in sums.answers().tolist()]
    assert taught == [[*answer[:3], answer[-1]] if len(answer) == 5 else answer for answer in answers]
    assert inputs.tolist() == sums.tokens[:, : inputs.shape[1]].tolist()


def test_a_window_runs_across_examples():
    learner, sets = learner_of(hparams("windows"))
    inputs, _, targets = learner.batches[torch.tensor([0, len(learner.batches) - 1])]
    first, second = (row[row != PAD].tolist() for row in sets["train"].tokens[:2])
    assert inputs[0, : len(first + second) + 1].tolist() == [*first, NEWLINE, *second]
    assert (inputs.shape, torch.equal(inputs[:, 1:], targets[:, :-1]), targets[1, -1]) == ((2, 512), True, NEWLINE)


@pytest.mark.parametrize("optimiser", ["adamw", "muon"])
def test_a_run_in_slices_equals_an_unbroken_one(optimiser):
    made = hparams(
        model={"dropout": 0.1}, training={"optimiser": optimiser}, data={"validation": 30}, checkpoint_seconds=0
    )
    unbroken = training(made, "unbroken")
    unbroken.run()
    losses = [row["loss"] for _, row in unbroken.rows if row.get("test") == "validation"]
    assert losses[-1] < losses[0] - 0.1
    # An epoch has 18 batches, and a test comes every 10.
    for stop in (7, 19, 31):
        broken = training(made)
        with pytest.raises(ZeroDivisionError):
            broken.run(on_step=lambda broken=broken, stop=stop: 1 / (stop - broken.step))
    resumed = training(made)
    assert resumed.step == 31
    resumed.run()
    assert resumed.rows == unbroken.rows
    torch.testing.assert_close(resumed.learner.model.state_dict(), unbroken.learner.model.state_dict(), atol=0, rtol=0)


def test_a_state_of_another_run_or_a_damaged_one_is_refused():
    training(hparams()).run(seconds=0)
    with pytest.raises(UserError, match="trained with another `training`"):
        training(hparams(training={"steps": 41}))
    with pytest.raises(UserError, match="on other examples"):
        Training(learner_of(hparams())[0], hparams(), "other data", Path("run"))
    Path("run/state.pt").write_bytes(Path("run/state.pt").read_bytes()[:999])
    with pytest.raises(UserError, match="is damaged"):
        training(hparams())


@pytest.mark.parametrize(
    ("arm", "changes", "message"),
    [
        ("plain", {"training": {"learning_rate": 1e30}}, "turned NaN by step 10"),
        ("plain", {"model": {"block_size": 19}}, "rows of up to 20 tokens, and a block of 19"),
        ("multiplication", {"model": {"block_size": 64}}, "Raise its model.block_size to 84"),
        ("windows", {"data": {"train": 16}}, "needs as many windows"),
    ],
)
def test_a_run_that_cannot_work_says_why(arm, changes, message):
    with pytest.raises(UserError, match=message):
        training(hparams(arm, **changes)).run()


def test_a_loss_has_its_own_chance_level():
    learner, _ = learner_of(hparams(data={"test": 5000}))
    with torch.no_grad():
        chance = {row["measure"]: row.get("chance") for table, row in learner.test(0) if table == "errors"}
    # A sum of four with a thousands digit has 1, 2 or 3 there, in the ratio 11 : 11 : 1.
    shares = np.array([11, 11, 1]) / 23
    assert (chance["thousands"], chance["units"]) == pytest.approx((-shares @ np.log(shares), math.log(10)), abs=0.03)
