import pytest
import torch
from lm_eval.api.instance import Instance
from lm_eval.models.huggingface import HFLM
from transformers import AutoConfig, AutoModelForCausalLM

import toys
from llm_decay.brainrot.score import prefix_tree
from llm_decay.brainrot.score.shared_context import SharedContextLM
from llm_decay.models.loading import load_tokenizer

PAIRS = [
    ("Which is wet?", " water"),
    ("What is the colour of the sky at noon?", "a"),
    ("Which is wet?", " a heap of dry sand"),
    ("Which is wet?", " water"),
    ("Which is wet?", "a"),
    ("Which is wet?", " a heap of snow"),
    ("Why?", " water"),
]


@pytest.mark.parametrize(
    ("kind", "more"),
    [
        ("llama", {}),
        ("qwen2", {}),
        ("qwen3", {}),
        ("mistral", {"sliding_window": None}),
        ("mistral", {"sliding_window": 4}),
        ("gpt_neox", {}),
        ("mamba", {}),
    ],
)
def test_reading_a_question_once_gives_lm_evals_own_scores(kind, more, tmp_path, monkeypatch):
    # So few that the questions take several passes.
    monkeypatch.setattr(prefix_tree, "_TOKENS_A_PASS", 40)
    tokenizer = load_tokenizer(toys.save_language_model(tmp_path / "toy"))
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "intermediate_size": 48, "num_hidden_layers": 2, "vocab_size": len(tokenizer)}
    config = AutoConfig.for_model(
        kind, num_attention_heads=4, num_key_value_heads=4, initializer_range=0.3, **shape, **more
    )
    model = AutoModelForCausalLM.from_config(config).eval()
    requests = [Instance("loglikelihood", {}, pair, index) for index, pair in enumerate(PAIRS)]
    ours, theirs = (
        harness(model, tokenizer=tokenizer, batch_size=2).loglikelihood(requests) for harness in (SharedContextLM, HFLM)
    )
    assert ours == [(pytest.approx(chance, abs=1e-3), is_greedy) for chance, is_greedy in theirs]
    assert SharedContextLM(model, tokenizer=tokenizer)._keeps_keys_and_values() == (kind != "mamba")
    assert len({round(chance, 2) for chance, _ in ours}) == len(set(PAIRS))
