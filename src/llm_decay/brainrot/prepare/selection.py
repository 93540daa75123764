"""Picks one pool of posts, junk or control, from a corpus of any size."""

import json
from itertools import takewhile
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from llm_decay.brainrot.prepare.posts import Posts, Reservoir
from llm_decay.brainrot.prepare.settings import Pool
from llm_decay.core.errors import UserError
from llm_decay.core.records import write_records
from llm_decay.core.step import Step
from llm_decay.models.weight_files import check_tokenizer_files


def select(corpus: Path, weights: Path, settings: Pool, step: Step) -> None:
    """Write posts.jsonl, with at least the wanted number of the model's tokens, and joints.json."""
    tokenizer, rule = post_tokenizer(weights), settings.rule
    start = start_tokens(tokenizer)
    posts = Posts(corpus / f"{rule.judged}.jsonl" if rule.judged else corpus, settings.corpus)
    sample: Reservoir[dict[str, Any]] = Reservoir(settings.tokens, settings.seed)
    for post in posts:
        if rule.takes_popularity(post.popularity) and sample.could_keep(post):
            ids = start + tokenizer.encode(post.text, add_special_tokens=False).ids
            if rule.takes_length(len(ids)):
                sample.offer(post, {"text": post.text, "ids": ids}, len(ids))

    if sample.weight < settings.tokens:
        remedy = "Raise brainrot.labels.posts" if rule.judged else "Use a larger corpus"
        raise UserError(
            f"There is too little text for {settings.name}: {len(sample.kept()):,} of {posts.read:,} posts qualify, "
            f"with {sample.weight:,} tokens, and the arm needs {settings.tokens:,}. {remedy}, or ask for fewer tokens."
        )
    write_records(sample.kept(), step.out / "posts.jsonl")
    joints = {"start": start, "between": tokenizer.encode("\n", add_special_tokens=False).ids}
    (step.out / "joints.json").write_text(json.dumps(joints) + "\n")
    step.facts |= posts.facts() | {"posts": len(sample.kept()), "tokens": sample.weight}


def start_tokens(tokenizer: Tokenizer) -> list[int]:
    probe = tokenizer.encode("a")
    return list(probe.ids[: len(list(takewhile(bool, probe.special_tokens_mask)))])


def post_tokenizer(weights: Path) -> Tokenizer:
    if (weights / "tokenizer.json").is_file():
        check_tokenizer_files(weights)
        tokenizer = Tokenizer.from_file(str(weights / "tokenizer.json"))
    else:
        # That of a GGUF file, or of an adapter's base. Importing transformers takes longer than a small selection.
        from llm_decay.models.loading import load_tokenizer

        tokenizer = load_tokenizer(weights).backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # A post that spells out a special token is still only text.
    tokenizer.encode_special_tokens = True
    return tokenizer
