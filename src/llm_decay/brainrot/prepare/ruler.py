"""RULER's 13 tasks, from lm-eval's own generators, on our pinned sources in place of its downloads."""

import io
import json
import random
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

import lm_eval
import numpy as np
from nltk.tokenize import PunktSentenceTokenizer

from llm_decay.brainrot.prepare.items import ITEMS
from llm_decay.brainrot.score.settings import RULER_SOURCES, Haystacks
from llm_decay.core.errors import UserError
from llm_decay.core.records import read_records, write_records
from llm_decay.core.seeds import derive_seed
from llm_decay.core.step import Step
from llm_decay.models.loading import load_tokenizer

Samples = list[dict[str, Any]]

# Each task's haystack, kind of key, kind of value, and what it has four of.
_NEEDLES = {
    "niah_single_1": ("repeat", "words", "numbers", None),
    "niah_single_2": ("essay", "words", "numbers", None),
    "niah_single_3": ("essay", "words", "uuids", None),
    "niah_multikey_1": ("essay", "words", "numbers", "num_needle_k"),
    "niah_multikey_2": ("needle", "words", "numbers", None),
    "niah_multikey_3": ("needle", "uuids", "uuids", None),
    "niah_multivalue": ("essay", "words", "numbers", "num_needle_v"),
    "niah_multiquery": ("essay", "words", "numbers", "num_needle_q"),
}
_REPLY_TOKENS = dict.fromkeys(_NEEDLES, 128) | {
    "ruler_vt": 30,
    "ruler_cwe": 120,
    "ruler_fwe": 50,
    "ruler_qa_squad": 32,
    "ruler_qa_hotpot": 32,
}
# Variable tracking's worked example has to fit in 500 tokens, or its generator tries for ever.
_EXAMPLE_TOKENS, _ROOM_TO_SPARE = 500, 0.6


def prepare_ruler(
    weights: Path, essays: Path | None, squad: Path | None, hotpot: Path | None, settings: Haystacks, step: Step
) -> None:
    """Write items.jsonl, with haystacks sized by the model's tokenizer."""
    tokenizer, sources = load_tokenizer(weights), {"essays": essays, "squad": squad, "hotpot": hotpot}
    items = []
    for task in settings.tasks:
        source = sources.get(RULER_SOURCES.get(task, ""))
        if task in RULER_SOURCES and source is None:
            raise UserError(f"{task} needs a source. Name one under brainrot.ruler.{RULER_SOURCES[task]}.")
        random.seed(seed := derive_seed(settings.seed, task))
        np.random.seed(seed)
        try:
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                samples = [sample for sample in _generate(task, tokenizer, source, settings) if sample["outputs"]]
        except ValueError:
            samples = []
        if len(samples) < settings.items:
            raise UserError(
                f"Only {len(samples)} of {settings.items} items of {task} fit in {settings.length:,} tokens. "
                "Raise brainrot.ruler.length."
            )
        items += [
            {
                "task": task,
                "kind": "retrieval",
                "item": f"n{sample['index']}",
                "prompt": sample["input"],
                "opening": sample["gen_prefix"],
                "answers": sample["outputs"],
                "reply_tokens": _REPLY_TOKENS[task],
            }
            for sample in samples
        ]
    write_records(items, step.out / ITEMS)


def _part(name: str) -> Any:
    """Importing the needle tasks would download NLTK's sentence model."""
    with patch("nltk.download"):
        return import_module(f"{lm_eval.__name__}.tasks.ruler.{name}")


def _generate(task: str, tokenizer: Any, source: Path | None, settings: Haystacks) -> Samples:
    size = {"num_samples": settings.items, "max_seq_length": settings.length}
    if task in _NEEDLES:
        return _needles(task, tokenizer, source, size)
    if source:
        return _questions(task, tokenizer, source, size)
    if task == "ruler_vt":
        return _variables(tokenizer, size)
    if task == "ruler_cwe":
        _part("cwe_utils").RNG.seed(settings.seed)
        return _part("cwe_utils").sys_word_pair_random(tokenizer=tokenizer, **size)
    return _part("fwe_utils").sys_kwext(tokenizer, **size)


def _needles(task: str, tokenizer: Any, essays: Path | None, size: dict[str, int]) -> Samples:
    part, (haystack, key, value, fourfold) = _part("prepare_niah"), _NEEDLES[task]
    if essays:
        filler = [word for record in read_records(essays, ["text"]) for word in record.text("text").split()]
        if len(filler) < size["max_seq_length"]:
            raise UserError(
                f"{essays.name} has {len(filler):,} words, and may need {size['max_seq_length']:,}. Add text."
            )
    else:
        filler = part.get_haystack(haystack)
    # Needles go between sentences. Untrained, the splitter also takes an abbreviation for a sentence's end.
    with patch.object(part, "sent_tokenize", PunktSentenceTokenizer().tokenize):
        return part.generate_samples(
            filler,
            tokenizer,
            template=_part("niah_utils").TEMPLATE,
            type_haystack=haystack,
            type_needle_k=key,
            type_needle_v=value,
            **({fourfold: 4} if fourfold else {}),
            **size,
        )


def _variables(tokenizer: Any, size: dict[str, int]) -> Samples:
    part = _part("vt_utils")
    smallest, _ = part.generate_input_output(5, 1, 4, is_icl=True)
    if len(tokenizer(smallest).input_ids) > _EXAMPLE_TOKENS * _ROOM_TO_SPARE:
        raise UserError("This model's tokens are too short for the worked example of ruler_vt. Leave that task out.")
    (example,) = part.sys_vartrack_w_noise_random(tokenizer, 1, _EXAMPLE_TOKENS, incremental=5)
    return part.sys_vartrack_w_noise_random(tokenizer, icl_example=example, **size)


def _questions(task: str, tokenizer: Any, source: Path, size: dict[str, int]) -> Samples:
    part, layout = _part("qa_utils"), "SQuAD 2" if task == "ruler_qa_squad" else "HotpotQA"
    read = part.read_squad if task == "ruler_qa_squad" else part.read_hotpotqa
    try:
        (file,) = [path for path in [source, *source.rglob("*.json")] if path.is_file() and path.name != "receipt.json"]
        with patch.object(part, "download_json", lambda url: json.loads(file.read_bytes())):
            questions, documents = read.__wrapped__()
    except (KeyError, TypeError, ValueError) as error:
        raise UserError(f"{source.name} is not one JSON file in {layout}'s layout ({error!r}). Replace it.") from error
    if len(questions) < size["num_samples"]:
        raise UserError(f"{source.name} has {len(questions):,} questions with an answer. Lower brainrot.ruler.items.")
    return part.generate_samples(tokenizer, documents, questions, **size)
