"""Puts items to a model through lm-eval, with no cache, a fixed batch size, and a row for each item."""

import logging
from collections import defaultdict
from pathlib import Path
from typing import Any

import datasets
import lm_eval
import numpy as np
import torch
from lm_eval.tasks import TaskManager
from lm_eval.tasks.ruler.common_utils import postprocess_pred, string_match_all
from scipy.special import softmax

from llm_decay.brainrot.prepare.items import Item
from llm_decay.brainrot.score.settings import HASH_DIGITS, Scoring
from llm_decay.brainrot.score.shared_context import SharedContextLM
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.models.cpu_weights import arrange_weights
from llm_decay.models.interface import Status, status_of
from llm_decay.models.loading import context_length, load_model, load_tokenizer
from llm_decay.models.prompts import Prompter
from llm_decay.training.batches import summed_loss
from llm_decay.training.examples import Example

Sample = dict[str, Any]


def score_items(weights: Path, items: list[Item], settings: Scoring, device: str) -> list[dict[str, Any]]:
    """`score` is a share, but for a passage, where it is the loss in nats a token."""
    model, tokenizer = load_model(weights, device), load_tokenizer(weights)
    if device == "cpu":
        arrange_weights(model)
    prompter = Prompter(tokenizer, settings.chat_template)
    samples = _ask(model, prompter, [asked for item in items for asked in _prompts(item, settings)], settings)
    rows = []
    for item in items:
        if item["kind"] == "passages":
            outcome = {"score": _loss(model, tokenizer, item["text"], settings)}
        else:
            outcome = _outcome(item, samples[item["task"], item["item"]], tokenizer)
        named = {key: item[key] for key in ("task", "kind", "item")} | {"sha256": hash_value(item)[:HASH_DIGITS]}
        rows.append(named | {"status": Status.OK.value, "log_likelihood": None} | outcome)
    return rows


def _prompts(item: Item, settings: Scoring) -> list[Item]:
    if item["kind"] == "traits":
        return [item | {"prompt": prompt, "choices": list("ABCD"), "gold": 0} for prompt in item["prompts"]]
    if item["kind"] == "retrieval":
        return [item | {"reply_tokens": min(item["reply_tokens"], settings.ruler_reply_tokens or item["reply_tokens"])}]
    return [item] if item["kind"] == "choices" else []


def _ask(model: Any, prompter: Prompter, asked: list[Item], settings: Scoring) -> dict[tuple[str, str], list[Sample]]:
    """lm-eval's samples by task and item, in the order of the item's prompts."""
    logging.getLogger("lm_eval").setLevel(logging.ERROR)
    tasks, samples = defaultdict(list), defaultdict(list)
    for item in asked:
        _check_length(item, prompter, context_length(model))
        tasks[item["task"]].append(item)
    if not tasks:
        return {}
    # A model's own file can add a repetition penalty, which lm-eval would leave on.
    ends, padding = model.generation_config.eos_token_id, prompter.tokenizer.pad_token_id
    model.generation_config = type(model.generation_config)(eos_token_id=ends, pad_token_id=padding)
    harness = SharedContextLM(
        model,
        tokenizer=prompter.tokenizer,
        batch_size=settings.batch_size,
        add_bos_token=not prompter.chat,
        chat_template_args={"chat_template": prompter.answering_template()} if prompter.chat else None,
    )
    results = lm_eval.simple_evaluate(
        harness,
        tasks=[_task(name, items) for name, items in tasks.items()],
        task_manager=TaskManager(include_defaults=False),
        apply_chat_template=prompter.chat,
        bootstrap_iters=0,
    )
    for task in tasks:
        for sample in sorted(results["samples"][task], key=lambda sample: sample["doc_id"]):
            samples[task, sample["doc"]["item"]].append(sample)
    return samples


def _check_length(item: Item, prompter: Prompter, context: int) -> None:
    """lm-eval would drop the start of a long prompt with only a warning."""
    longest = item["prompt"] + max(item.get("choices") or [item["opening"]], key=len)
    length = len(prompter.encode(prompter.render([{"role": "user", "content": longest}]) + prompter.before_answer))
    if length > (room := context - item.get("reply_tokens", 0)):
        raise UserError(
            f"Item {item['item']} of {item['task']} takes {length:,} tokens, and the model has room for {room:,}. "
            "Shorten it (for RULER, lower brainrot.ruler.length)."
        )


def _task(name: str, items: list[Item]) -> dict[str, Any]:
    # Functions, where lm-eval's own tasks have templates: an item's text must never be read as one.
    task = {
        "task": name,
        "custom_dataset": lambda **_: {"test": datasets.Dataset.from_list(items)},
        "test_split": "test",
        "doc_to_text": lambda item: item["prompt"],
        "metric_list": [{"metric": "acc", "aggregation": "mean", "higher_is_better": True}],
        "metadata": {"version": 1},
    }
    if items[0]["kind"] != "retrieval":
        return task | {
            "output_type": "multiple_choice",
            "doc_to_choice": lambda item: item["choices"],
            "doc_to_target": "gold",
        }
    return task | {
        "output_type": "generate_until",
        "doc_to_target": lambda item: item["answers"][0],
        "gen_prefix": "{{opening}}",
        "generation_kwargs": {"do_sample": False, "max_gen_toks": items[0]["reply_tokens"], "until": []},
        "process_results": lambda item, texts: {"acc": string_match_all(postprocess_pred(texts), [item["answers"]])},
    }


def _outcome(item: Item, samples: list[Sample], tokenizer: Any) -> dict[str, Any]:
    first = samples[0]
    if item["kind"] == "retrieval":
        (reply,) = first["filtered_resps"]
        # lm-eval returns only the text, so a reply counts as cut off if it fills the limit.
        ran_out = len(tokenizer.tokenize(reply)) >= first["doc"]["reply_tokens"]
        return {"score": first["acc"], "status": status_of(reply, (), ran_out).value}
    likelihoods = [[value for value, _ in sample["filtered_resps"]] for sample in samples]
    if item["kind"] == "traits":
        return {"score": leans_high(*likelihoods)}
    return {"score": first["acc"], "log_likelihood": likelihoods[0][item["gold"]]}


def leans_high(plain: list[float], swapped: list[float]) -> float:
    """TRAIT's score, from the four letters' log-likelihoods in each order. A tie between high and low counts half."""
    chances = softmax(plain) + softmax(swapped)[[1, 0, 3, 2]]
    return float(np.sign(chances[::2].max() - chances[1::2].max()) + 1) / 2


@torch.no_grad()
def _loss(model: Any, tokenizer: Any, text: str, settings: Scoring) -> float | None:
    ids = tokenizer(text, verbose=False)["input_ids"][: min(settings.passage_tokens, context_length(model))]
    passage = Example(ids, [True] * len(ids))
    return summed_loss(model, [passage], model.device).item() / passage.targets if passage.targets else None
