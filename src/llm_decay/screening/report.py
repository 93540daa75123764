"""A screen's figures, for the terminal."""

import textwrap
from typing import Any

from llm_decay.audit.wording import with_interval
from llm_decay.core.profile import Interval, said
from llm_decay.telephone.score.properties import with_unit


def _row(label: str, text: str) -> str:
    return f"  {label:32}{text}"


def _rules(rules: dict[str, Any]) -> list[str]:
    short, long, popular = (rules[key] for key in ("junk_shorter_than", "control_longer_than", "popular_above"))
    labels = {
        "length-junk": f"short: under {short} tokens",
        "length-control": f"long: over {long} tokens",
        "m1-junk": "junk: short and popular",
        "m1-control": "control: long and not popular",
    }
    lines = [
        _row(labels[pool], f"{share['posts']:.1%} of posts, {share['tokens']:.1%} of tokens")
        for pool, share in rules["shares"].items()
    ]
    if columns := rules["popularity_columns"]:
        return [*lines, f"  Popular means that {' + '.join(columns)} is over {popular}."]
    return [*lines, "  Its junk is short and popular. Name columns such as likes with --popularity to count that."]


def _steps(found: dict[str, Any]) -> list[str]:
    training = found["training"]
    own = {
        f"yours, {name}{' (your choice)' * (training['packing'] == (name == 'packed'))}": rates
        for name, rates in found["per_million_tokens"].items()
    }
    lines = [_row("", f"{'steps':>8}{'end tokens':>12}   loss on web pages, minus control's")]
    for name, rates in (own | found["published"]["arms"]).items():
        loss = f"   {said(Interval(**rates['loss']), 3)}" if rates.get("loss") else ""
        lines.append(_row(name, f"{rates['steps']:8,.0f}{rates['end_tokens']:12,.0f}{loss}"))
    return lines


def as_text(found: dict[str, Any]) -> str:
    lengths, repeats, training = found["lengths"], found["duplicates"], found["training"]
    blank = f" Blank, and left out: {found['blank']:,}." * bool(found["blank"])
    lines = [
        f"{found['posts']:,} posts, with {found['tokens']:,} tokens by {found['tokenizer']}.{blank}",
        _row(
            "tokens in a post",
            "median {median:,.0f}; four in five have {tenth:,.0f} to {ninetieth:,.0f}".format(**lengths),
        ),
        _row(
            "duplicates",
            f"{repeats['exact']:.1%}; {repeats['same_words']:.1%} apart from case, marks, links and @names",
        ),
        "\nBy the Brain Rot paper's rules:",
        *_rules(found["rules"]),
    ]
    if sample := found["sample"]:
        lines.append(f"\nMeans of a sample of {sample['length']['n']:,}, with 95% intervals:")
        absent = "needs the extra `models`"
        lines += [_row(with_unit(name), with_interval(one) if one else absent) for name, one in sample.items()]
    lines += [
        f"\nIn a million tokens, with batches of {training['batch_size']:,} and at most {training['max_length']:,} "
        f"tokens an example, beside our run {found['published']['run']}:",
        *_steps(found),
    ]
    return "\n\n".join(["\n".join(lines), *(textwrap.fill(paragraph, 110) for paragraph in found["advice"])])
