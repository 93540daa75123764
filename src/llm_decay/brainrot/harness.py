"""Puts items to a model through lm-eval, with no cache, a fixed batch size, and a row for each item."""

import logging
from pathlib import Path
from typing import Any

import datasets
import lm_eval
from lm_eval.models.huggingface import HFLM
from lm_eval.tasks import TaskManager

from llm_decay.brainrot.items import NEEDLE
from llm_decay.brainrot.settings import Scoring
from llm_decay.errors import UserError
from llm_decay.models.cpu_weights import transpose_storage
from llm_decay.models.interface import Status, status_of
from llm_decay.models.loading import context_length, load_model, load_tokenizer
from llm_decay.models.prompts import Prompter

Item = dict[str, Any]


def score_items(weights: Path, tasks: dict[str, list[Item]], settings: Scoring, device: str) -> list[dict[str, Any]]:
    """`score` is 1 if the likeliest choice is the right one, or if the reply holds the needle's code."""
    logging.getLogger("lm_eval").setLevel(logging.ERROR)
    model, tokenizer = load_model(weights, device), load_tokenizer(weights)
    if device == "cpu":
        transpose_storage(model)
    prompter = Prompter(tokenizer, settings.chat_template)
    _check_lengths(tasks, prompter, context_length(model) - settings.needle_reply_tokens)
    # A model's own file can add a repetition penalty, which lm-eval would leave on.
    ends = model.generation_config.eos_token_id
    model.generation_config = type(model.generation_config)(eos_token_id=ends, pad_token_id=tokenizer.pad_token_id)
    harness = HFLM(
        model,
        tokenizer=tokenizer,
        batch_size=settings.batch_size,
        add_bos_token=not prompter.chat,
        chat_template_args={"chat_template": prompter.template()} if prompter.chat else None,
    )
    results = lm_eval.simple_evaluate(
        harness,
        tasks=[_task(name, items, settings) for name, items in tasks.items()],
        task_manager=TaskManager(include_defaults=False),
        apply_chat_template=prompter.chat,
        bootstrap_iters=0,
    )
    return [
        {
            "task": task,
            "item": sample["doc"]["item"],
            **_outcome(task, sample, tokenizer, settings),
            "sha256": sample["prompt_hash"],
        }
        for task in tasks
        for sample in results["samples"][task]
    ]


def _check_lengths(tasks: dict[str, list[Item]], prompter: Prompter, room: int) -> None:
    """lm-eval would drop the start of a long prompt with only a warning."""
    for task, items in tasks.items():
        for item in items:
            longest = item["prompt"] + max(item.get("choices") or [item["opening"]], key=len)
            if (length := len(prompter.encode(prompter.render([{"role": "user", "content": longest}])))) > room:
                raise UserError(
                    f"Item {item['item']} of {task} takes {length:,} tokens, and the model has room for {room:,}. "
                    "Shorten it (for needles, lower brainrot.needles.haystack_words)."
                )


def _task(name: str, items: list[Item], settings: Scoring) -> dict[str, Any]:
    # Functions, where lm-eval's own tasks have templates: an item's text must never be read as one.
    task = {
        "task": name,
        "custom_dataset": lambda **_: {"test": datasets.Dataset.from_list(items)},
        "test_split": "test",
        "doc_to_text": lambda item: item["prompt"],
        "metric_list": [{"metric": "acc", "aggregation": "mean", "higher_is_better": True}],
        "metadata": {"version": 1},
    }
    if name != NEEDLE:
        return task | {
            "output_type": "multiple_choice",
            "doc_to_choice": lambda item: item["choices"],
            "doc_to_target": "gold",
        }
    return task | {
        "output_type": "generate_until",
        "doc_to_target": lambda item: item["answer"],
        "gen_prefix": "{{opening}}",
        "generation_kwargs": {"do_sample": False, "max_gen_toks": settings.needle_reply_tokens, "until": []},
        "process_results": lambda item, replies: {"acc": float(item["answer"] in replies[0])},
    }


def _outcome(task: str, sample: dict[str, Any], tokenizer: Any, settings: Scoring) -> dict[str, Any]:
    if task == NEEDLE:
        (reply,) = sample["filtered_resps"]
        # lm-eval returns only the text, so a reply counts as cut off if it fills the limit.
        ran_out = len(tokenizer.tokenize(reply)) >= settings.needle_reply_tokens
        return {
            "score": int(sample["acc"]),
            "status": status_of(reply, (), ran_out).value,
            "log_likelihood": None,
        }
    log_likelihood, _ = sample["filtered_resps"][sample["doc"]["gold"]]
    return {"score": int(sample["acc"]), "status": Status.OK.value, "log_likelihood": log_likelihood}
