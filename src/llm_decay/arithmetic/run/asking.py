"""Puts the word problems to a model."""

from pathlib import Path
from typing import Any

from llm_decay.arithmetic.prepare.word_problems import Template, load_templates
from llm_decay.arithmetic.settings import Questions
from llm_decay.core.errors import UserError
from llm_decay.core.records import write_records
from llm_decay.core.step import Step
from llm_decay.models.generation import generate
from llm_decay.models.interface import Request
from llm_decay.models.scheduler import Chain


def ask(problems: Path, weights: Path | None, settings: Questions, step: Step) -> None:
    """Write replies.jsonl: a reply to each problem at each number of added clauses."""
    templates = load_templates(problems)[: settings.first]
    if short := [template for template in templates if len(template.steps) <= max(settings.clauses)]:
        raise UserError(
            f"The template '{short[0].name}' has {len(short[0].steps) - 1} clauses to add, and {max(settings.clauses)} "
            "are asked for. Add more, or change arithmetic.gsm.clauses."
        )
    chains = [question(template, clauses, settings) for template in templates for clauses in settings.clauses]
    replies = generate(chains, len(chains), settings, weights, step)
    write_records(sorted(replies, key=lambda reply: (reply["item"], reply["clauses"])), step.out / "replies.jsonl")


def question(template: Template, clauses: int, settings: Questions) -> tuple[str, Chain[dict[str, Any]]]:
    def chain() -> Chain[dict[str, Any]]:
        reply = yield Request.of(f"{template.text(clauses)}\n\n{settings.instruction}", settings.sampling)
        labels = {"model": settings.name, "item": template.name, "clauses": clauses}
        return labels | {"status": reply.status.value, "reply_tokens": reply.reply_tokens, "text": reply.text}

    return f"{template.name}/{clauses}", chain()
