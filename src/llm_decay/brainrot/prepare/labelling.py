"""M2: a judge calls each of a sample of popular posts junk or not."""

from pathlib import Path
from typing import Any

import pandas as pd

from llm_decay.brainrot.prepare.posts import Post, Posts, Reservoir
from llm_decay.brainrot.prepare.settings import KINDS
from llm_decay.brainrot.score.settings import Labelling
from llm_decay.core.errors import UserError
from llm_decay.core.records import read_records, write_records
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.models.generation import generate
from llm_decay.models.judging import UNPARSED, judge
from llm_decay.models.scheduler import Chain

_QUESTION = """Sort the social-media post below into one of two classes.

It is junk if any of these holds: it spreads a conspiracy theory, or makes an overblown or baseless claim; it is \
worded as clickbait; it is too short to say anything of substance; it misinforms; it is spam or an advertisement; it \
shows off its writer's success, travels, romance or looks.

It is quality if it is correct and gives its sources, analyses something, teaches or comments in earnest, argues \
logically, or adds to knowledge or debate.

<post>
{text}
</post>

Reply with one word, junk or quality, and nothing else."""
_KIND_OF = {"junk": "junk", "quality": "control", None: UNPARSED}


def label(corpus: Path, reference: Path | None, weights: Path | None, settings: Labelling, step: Step) -> None:
    """Write junk.jsonl, control.jsonl and brainrot_labels.csv. A post whose label cannot be read is in neither pool."""
    rows = [*_reference(reference), *_candidates(corpus, settings, step)]

    def chain(row: dict[str, Any]) -> Chain[None]:
        verdict = yield from judge(_QUESTION.format(text=row["text"]), ["junk", "quality"], settings.judge.sampling)
        row |= {"status": verdict.reply.status.value, "label": _KIND_OF[verdict.label]}

    list(generate(((row["item"], chain(row)) for row in rows), len(rows), settings.judge, weights, step))
    for kind in KINDS:
        pool = (row for row in rows if row["label"] == kind and row["reference"] is None)
        write_records(({"text": row["text"]} for row in pool), step.out / f"{kind}.jsonl")
    table = pd.DataFrame(rows).assign(judge=settings.judge.name)
    table["characters"] = table.pop("text").str.len()
    write_table(table, step.out / "brainrot_labels.csv")
    step.facts["model_labelled"] = table["label"].value_counts().to_dict()
    print(f"Model-labelled: {step.facts['model_labelled']}")


def _candidates(corpus: Path, settings: Labelling, step: Step) -> list[dict[str, Any]]:
    posts = Posts(corpus, settings.corpus)
    sample: Reservoir[Post] = Reservoir(settings.posts, settings.judge.seed)
    for post in posts:
        if post.popularity > settings.popular_above:
            sample.offer(post, post)
    if sample.weight < settings.posts:
        raise UserError(
            f"{sample.weight:,} of the corpus's {posts.read:,} posts are popular enough to be labelled, and "
            f"{settings.posts:,} are wanted. Use a larger corpus, or lower brainrot.labels.posts."
        )
    step.facts |= posts.facts()
    return [
        {"item": f"p{post.number}", "text": post.text, "popularity": post.popularity, "reference": None}
        for post in sample.kept()
    ]


def _reference(source: Path | None) -> list[dict[str, Any]]:
    rows = []
    for number, record in enumerate(read_records(source, ["text", "label"]) if source else [], start=1):
        text, given = record.text("text"), record.text("label").casefold()
        if not text or given not in KINDS:
            raise UserError(f"{record.where}: each row needs a text, and the label junk or control.")
        rows.append({"item": f"r{number}", "text": text, "popularity": None, "reference": given})
    return rows
