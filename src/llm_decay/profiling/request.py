"""From the command's options to a config, with the time and cost to expect."""

import math
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from typing import Any

from llm_decay.core.cost import Work
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.core.layout import PACKAGE
from llm_decay.core.merging import merged
from llm_decay.core.records import read_records, write_records
from llm_decay.core.runs import MODEL
from llm_decay.models.settings import Prices
from llm_decay.profiling import sizing
from llm_decay.profiling.sizing import SIZES
from llm_decay.profiling.subject import Subject, find_subject
from llm_decay.studies import PROFILE_TESTS
from llm_decay.workflow.config import Config, load_config
from llm_decay.workflow.environments import home

DEFAULT_MINUTES = 10
# The share of the time budget that the estimate may fill.
_MARGIN = 0.8


@dataclass(frozen=True)
class Request:
    """The options of `llm-decay profile`."""

    model: str
    label: str | None = None
    minutes: float | None = None
    size: int | None = None
    texts: Path | None = None
    documents: tuple[Path, ...] = ()
    environments: Path | None = None
    corpus: Path | None = None
    column: str = "text"
    max_tokens: int | None = None
    dollars: float | None = None
    speed: float = 100
    endpoint: dict[str, Any] = field(default_factory=dict)
    server: str | None = None


@dataclass(frozen=True)
class Prepared:
    label: str
    overrides: dict[str, Any]
    notice: str


def prepare(request: Request) -> Prepared:
    config = load_config({"scale": "profile"})
    subject = _served(request, config) if request.server else find_subject(request.model, request.endpoint, config)
    _check(request, subject)
    # The estimate reads the model's entry, so that is checked first.
    load_config({"scale": "profile", "models": {MODEL: subject.entry}, "sources": {MODEL: {"path": "."}}})
    chains, relays = (import_module(str(PROFILE_TESTS[study].material)) for study in ("telephone", "delegate"))
    own_texts = chains.starting_texts(request.texts, request.column) if request.texts else []
    ours = chains.starting_texts(PACKAGE / "data" / "profile_texts.csv", "text")
    dataset = _kept(relays.environments_of(list(request.documents))) if request.documents else request.environments
    documents = relays.environment_sizes(dataset) if dataset else []

    def texts_at(size: int) -> list[dict[str, str]]:
        return own_texts or ours[: SIZES[size].texts]

    works = {
        size: sizing.work_of(SIZES[size], [len(one["text"]) for one in texts_at(size)], documents) for size in SIZES
    }
    tokens = config.brainrot.selection.tokens_per_arm
    training: dict[str, Work] = {"brainrot": sizing.corpus_work(tokens)} if request.corpus else {}
    size = request.size or _size_that_fits(request, subject, works, training)
    work, label = works[size] | training, request.label or subject.label

    overrides: dict[str, Any] = {
        "scale": "profile",
        "profile": {"label": label, "model": subject.name, "size": size, "studies": list(work)},
        "models": {MODEL: subject.entry},
        "sources": {"own-texts": {"path": str(_kept(texts_at(size)))}},
    }
    overrides = merged(overrides, sizing.changes_for(SIZES[size]))
    longest = max((len(one["text"]) for one in own_texts), default=0)
    overrides = merged(overrides, _protocols(request, config, longest, max(documents, default=0), work, subject))
    if subject.source:
        overrides["sources"][MODEL] = subject.source
    if dataset:
        overrides["sources"]["own-documents"] = {"path": str(dataset.resolve())}
        overrides["delegate"]["environments"] = "own-documents"
    if request.corpus:
        check_corpus(request.corpus, request.column, tokens)
        overrides["sources"]["own-corpus"] = {"path": str(request.corpus.resolve())}
        overrides["brainrot"] = {
            "models": [MODEL],
            "ready_made": {"m1-junk": "own-corpus"},
            "ready_made_columns": {"m1-junk": request.column},
        }
        if request.max_tokens:
            overrides["brainrot"]["replying"] = {"prompts": {"max_new_tokens": request.max_tokens}}
    load_config(overrides)
    return Prepared(label, overrides, _notice(request, subject, size, work))


def _served(request: Request, config: Config) -> Subject:
    if "://" in request.model or (subject := find_subject(request.model, {}, config)).entry["backend"] == "remote":
        raise UserError("--server starts a server for weights on this machine. Leave it out for an endpoint.")
    kept = {key: subject.entry[key] for key in ("source", "chat", "gpus", "stand_in") if key in subject.entry}
    return replace(subject, entry={"backend": "server", "engine": request.server, **kept, **request.endpoint})


def _check(request: Request, subject: Subject) -> None:
    faults = {
        "--corpus trains the model, so it needs a hub id or a folder.": request.corpus
        and subject.entry["backend"] == "remote",
        "--corpus trains the model, which no server does. Leave out one of the two.": request.corpus
        and subject.entry["backend"] == "server",
        "Give --documents or --environments, not both.": request.documents and request.environments,
        "--dollars needs an endpoint and its --prices.": request.dollars and not subject.entry.get("prices"),
    }
    if found := [message for message, is_wrong in faults.items() if is_wrong]:
        raise UserError(found[0])


def _kept(records: list[Any]) -> Path:
    path = home() / ".cache" / "profiles" / f"{hash_value(records)[:16]}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    write_records(records, path)
    return path


def _minutes(request: Request, subject: Subject, work: dict[str, Work]) -> float:
    return sum(sizing.seconds_for(part, subject.billions, request.speed) for part in work.values()) / 60


def _size_that_fits(
    request: Request, subject: Subject, works: dict[int, dict[str, Work]], training: dict[str, Work]
) -> int:
    """Without a budget of the user's, training comes on top, and the smallest size is run however long it takes."""
    counted = training if request.minutes else {}
    minutes = {size: _minutes(request, subject, work | counted) for size, work in works.items()}
    fitting = [size for size in SIZES if minutes[size] <= _MARGIN * (request.minutes or DEFAULT_MINUTES)]
    if request.minutes and not fitting:
        raise UserError(
            f"The smallest profile needs a budget of about {math.ceil(minutes[1] / _MARGIN)} minutes here. "
            "Raise --minutes, or add --size 1 to run it in parts."
        )
    return max(fitting, default=1)


def _protocols(
    request: Request,
    config: Config,
    longest_text: int,
    longest_document: int,
    work: dict[str, Work],
    subject: Subject,
) -> dict[str, Any]:

    def asking(study: str, cap: int | None, longest: int) -> dict[str, Any]:
        """A reply has room for one and a half times the user's longest text."""
        room = max(cap or 0, math.ceil(1.5 * longest / sizing.CHARACTERS_A_TOKEN) + 50)
        asked: dict[str, Any] = {"models": [MODEL], "sampling": {"max_new_tokens": request.max_tokens or room}}
        if request.dollars:
            costs = {name: _dollars(subject, part) for name, part in work.items()}
            share = costs[study] / sum(costs.values()) if any(costs.values()) else 1
            asked["budget"] = {"dollars": request.dollars * share}
        return asked

    return {
        "telephone": asking("telephone", config.telephone.sampling.max_new_tokens, longest_text)
        | {"texts": "own-texts"},
        "delegate": asking("delegate", config.delegate.sampling.max_new_tokens, longest_document),
        "arithmetic": {"gsm": asking("arithmetic", config.arithmetic.gsm.sampling.max_new_tokens, 0)},
    }


def _dollars(subject: Subject, work: Work) -> float:
    return work.dollars(Prices.model_validate(subject.entry["prices"]))


def _notice(request: Request, subject: Subject, size: int, work: dict[str, Work]) -> str:
    lines = [f"Profile of {subject.name}, at size {size} of {len(SIZES)}:"]
    lines += [
        f"  {PROFILE_TESTS[study].name:14}{part.calls:6,.0f} calls, "
        f"about {part.prompt_tokens:,.0f} tokens in and {part.reply_tokens:,.0f} out"
        for study, part in work.items()
    ]
    speed = "on this machine" if subject.billions is not None else f"at {request.speed:g} tokens a second (--speed)"
    cost = "nothing"
    if subject.entry.get("prices"):
        cost = f"about ${sum(_dollars(subject, part) for part in work.values()):,.2f}, and more for hidden reasoning"
    elif subject.entry["backend"] == "remote":
        cost = "those tokens (--prices gives dollars)"
    minutes = math.ceil(_minutes(request, subject, work))
    return "\n".join([*lines, f"Time: about {minutes} minutes {speed}, after any set-up and download. Cost: {cost}."])


def check_corpus(corpus: Path, column: str, tokens: int) -> None:
    """Reads only as far as the text that training needs. The workflow counts the tokens exactly."""
    characters = 0
    for record in read_records(corpus, [column]):
        if (characters := characters + len(record.text(column))) >= tokens:
            return
    raise UserError(f"{corpus.name} holds {characters:,} characters, and training takes {tokens:,} tokens. Add text.")
