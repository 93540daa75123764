import json
from random import Random

import huggingface_hub
import numpy as np
import pytest
import torch
import transformers
from scipy import stats

import toys
from driving import GREEDY, WARM, ask, run, talk
from llm_decay.core.errors import UserError
from llm_decay.models.generation import open_backend
from llm_decay.models.interface import PROMPT_TOO_LONG, Reply, Request, Status, ToolCall
from llm_decay.models.loading import load_model
from llm_decay.models.prompts import Prompter, split_tool_calls
from llm_decay.models.sampling import draw
from llm_decay.models.settings import LocalModel, Sampling

_random = Random(0)
_WORDS = ["the", "bridge", "rests", "on", "bearings", "because", "steel", "grows", "warm"]
# Shared starts of every length, exact repeats, and prompts that need more than one pass between them.
_STEMS = [" ".join(_random.choices(_WORDS, k=length)) for length in (0, 3, 25, 60)]
PROMPTS = [
    f"{_random.choice(_STEMS)} {' '.join(_random.choices(_WORDS, k=_random.choice([0, 2, 30])))}" for _ in range(24)
]
TOOLS = [{"type": "function", "function": {"name": "read_file", "parameters": {"type": "object", "properties": {}}}}]


def local(weights, **settings):
    return open_backend(LocalModel(backend="local", source="toy", **settings), weights)


def one_at_a_time(weights, prompter, prompts, limits):
    model = load_model(weights, "cpu")
    for prompt, limit in zip(prompts, limits, strict=True):
        ids = torch.tensor([prompter.encode(prompter.render([{"role": "user", "content": prompt}]))])
        written = model.generate(ids, attention_mask=torch.ones_like(ids), do_sample=False, max_new_tokens=limit)
        yield prompter.tokenizer.decode(written[0, ids.shape[1] :], skip_special_tokens=True)


@pytest.mark.parametrize(
    ("kind", "changes", "settings", "decoder"),
    [
        ("llama", {}, {"slots": 5}, "continuous batching"),
        ("llama", {}, {"slots": 1}, "continuous batching"),
        ("llama", {"head_dim": 128}, {"cache_mb": 3}, "continuous batching"),
        ("qwen2", {}, {"slots": 7}, "continuous batching"),
        ("gpt_neox", {}, {"slots": 7}, "continuous batching"),
        ("gpt2", {}, {"slots": 7}, "continuous batching"),
        ("mistral", {"sliding_window": 16}, {}, "continuous batching"),
        ("gemma2", {"sliding_window": 16}, {}, "continuous batching"),
        ("bloom", {}, {}, "one at a time"),
    ],
)
def test_a_batch_gives_what_generate_gives_for_each_prompt_alone(tmp_path, kind, changes, settings, decoder):
    weights = toys.save_language_model(tmp_path / "model", kind, **changes)
    backend, limits = local(weights, **settings), [1 + 7 * number % 11 for number in range(len(PROMPTS))]
    requests = [
        Request.of(prompt, Sampling(temperature=0, max_new_tokens=n)) for prompt, n in zip(PROMPTS, limits, strict=True)
    ]
    assert backend.facts["decoder"] == decoder
    assert [reply.text for reply in ask(backend, requests)] == list(
        one_at_a_time(weights, backend.prompter, PROMPTS, limits)
    )


def test_a_sampled_chain_does_not_depend_on_its_company(tiny_model):
    def chains(count):
        return {str(number): talk(PROMPTS[number], WARM, steps=3) for number in range(count)}

    crowded, alone = run(local(tiny_model, slots=6), chains(16))[0], run(local(tiny_model, slots=1), chains(5))[0]
    assert all(crowded[name] == replies for name, replies in alone.items())


def test_a_shared_start_goes_through_the_model_once(tiny_model):
    backend, tokens = local(tiny_model), []
    backend.model.get_input_embeddings().register_forward_hook(lambda _, given, __: tokens.append(given[0].numel()))
    replies = ask(
        backend, [f"{_STEMS[-1]} {number}" for number in range(10)], Sampling(temperature=0, max_new_tokens=1)
    )
    assert sum(tokens) < 0.25 * sum(reply.prompt_tokens for reply in replies)


def test_the_models_own_sampling_file_is_ignored(tmp_path, tiny_model):
    weights = toys.save_language_model(tmp_path / "model")
    (weights / "generation_config.json").write_text(json.dumps({"do_sample": True, "top_k": 1, "eos_token_id": 1}))
    texts = [[reply.text for reply in ask(local(model), ["same"] * 4, WARM)] for model in (weights, tiny_model)]
    assert texts[0] == texts[1]
    assert len(set(texts[0])) == 4


@pytest.mark.parametrize(("top_p", "top_k"), [(1, 0), (0.8, 0), (0.25, 0), (0.9, 5), (1, 3)])
def test_tokens_follow_the_distribution_that_transformers_samples_from(top_p, top_k):
    logits = 0.5 * torch.randn(1, 30, generator=torch.Generator().manual_seed(0))
    expected = transformers.TemperatureLogitsWarper(0.8)(None, logits)
    expected = transformers.TopKLogitsWarper(top_k or 30)(None, expected)
    expected = transformers.TopPLogitsWarper(top_p)(None, expected).double().softmax(-1)[0].numpy()
    sampling = Sampling(temperature=0.8, top_p=top_p, top_k=top_k, max_new_tokens=1)
    counts = np.bincount(draw(logits.expand(8000, -1), sampling, [Random(seed) for seed in range(8000)]), minlength=30)
    assert counts[expected == 0].sum() == 0
    assert stats.chisquare(counts[expected > 0], 8000 * expected[expected > 0]).pvalue > 0.001


def test_broken_weights_are_an_error_and_not_a_reply():
    with pytest.raises(UserError, match="not finite"):
        draw(torch.tensor([[0.0, torch.nan]]), GREEDY, [Random(0)])


def test_statuses_of_local_replies(tmp_path, tiny_model):
    (long, cut), limit = ask(local(tiny_model), ["word " * 600, "hello"]), GREEDY.max_new_tokens
    assert (long.status, long.detail) == (Status.FAILED, PROMPT_TOO_LONG)
    assert (cut.status, cut.reply_tokens) == (Status.CUT_OFF, limit)
    (full,) = ask(local(tiny_model), ["x" * 486], Sampling(temperature=0, max_new_tokens=None))
    assert (full.status, full.prompt_tokens + full.reply_tokens) == (Status.CUT_OFF, 512)

    silent = toys.save_language_model(tmp_path / "model")
    (silent / "generation_config.json").write_text(json.dumps({"eos_token_id": list(range(600))}))
    assert ask(local(silent), ["hello"])[0].status is Status.EMPTY


@pytest.mark.parametrize("chat", [True, False])
def test_a_prompt_has_one_start_token(chat):
    prompter = Prompter(toys.tokenizer(), chat)
    ids = prompter.encode(prompter.render([{"role": "user", "content": "hello"}]))
    assert (ids[0], ids.count(0)) == (0, 1)


def test_a_template_is_told_a_fixed_date():
    assert Prompter(toys.tokenizer()).render([{"role": "user", "content": "x"}]).startswith("<s>2025-01-01\n")


def test_a_base_model_gets_plain_text_and_cannot_be_made_to_chat():
    assert Prompter(toys.tokenizer(None)).render([{"role": "user", "content": "Once"}]) == "Once\n\n"
    with pytest.raises(UserError, match="no chat template"):
        Prompter(toys.tokenizer(None), chat=True)


def test_tools_reach_a_model_whose_template_knows_none():
    called = Reply(Status.OK, "", (ToolCall("c1", "read_file", '{"name": "a.csv"}'),))
    history = [
        {"role": "user", "content": "go"},
        called.as_message(),
        {"role": "tool", "tool_call_id": "c1", "content": "1,2"},
    ]
    prompt = Prompter(toys.tokenizer()).render(history, TOOLS)
    assert prompt.count("You can call these tools") == 1
    assert '<tool_call>{"name": "read_file", "arguments": {"name": "a.csv"}}</tool_call>' in prompt
    assert "user: <tool_response>1,2</tool_response>" in prompt


def test_a_template_that_knows_tools_shows_them_itself():
    template = "{{ tools | tojson }} use <tool_call>" + toys.TEMPLATE
    prompt = Prompter(toys.tokenizer(template)).render([{"role": "user", "content": "go"}], TOOLS)
    assert prompt.startswith(json.dumps(TOOLS))
    assert "You can call" not in prompt


def test_tool_calls_are_read_from_a_reply_and_a_broken_one_stays_text():
    prompter, written = (
        Prompter(toys.tokenizer()),
        'Look. <tool_call>{"name": "read_file", "arguments": {"n": 1}}</tool_call>',
    )
    text, (call,) = prompter.decode(prompter.encode(written), "", TOOLS)
    assert (text, call.name, json.loads(call.arguments)) == ("Look.", "read_file", {"n": 1})
    assert split_tool_calls("<tool_call>{oops</tool_call>") == ("<tool_call>{oops</tool_call>", ())


def test_a_lower_precision_is_another_model_and_says_so(tiny_model):
    exact, rounded = local(tiny_model), local(tiny_model, dtype="bfloat16")
    assert (exact.facts["dtype"], rounded.facts["dtype"]) == ("float32", "bfloat16")
    assert exact.identity != rounded.identity
    assert ask(rounded, ["hello"])[0].reply_tokens == GREEDY.max_new_tokens


def test_other_weights_are_another_model(tmp_path, tiny_model):
    assert local(tiny_model).identity != local(toys.save_language_model(tmp_path / "other", seed=1)).identity


def test_a_hub_id_is_loaded_and_known_by_its_commit(tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    repository, identities = tmp_path / "models--toys--language", []
    (repository / "refs").mkdir(parents=True)
    for commit in ("a" * 40, "b" * 40):
        toys.save_language_model(repository / "snapshots" / commit)
        (repository / "refs" / "main").write_text(commit)
        identities.append(local("toys/language").identity)
    assert identities[0] != identities[1]


def test_a_folder_that_is_no_model_is_named(tmp_path):
    with pytest.raises(UserError, match="Cannot load a language model"):
        local(tmp_path)
