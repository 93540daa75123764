"""From the command's options to a config, with the time and cost to expect."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import Any

from llm_decay.core.cost import Work
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.core.layout import PACKAGE
from llm_decay.core.merging import merged
from llm_decay.core.records import write_records
from llm_decay.core.runs import MODEL
from llm_decay.models.settings import Prices
from llm_decay.profiling import sizing
from llm_decay.profiling.corpus import corpus_changes
from llm_decay.profiling.naming import claim_label, shown_name
from llm_decay.profiling.sizing import ITEMS, LADDER, SIZES, Size
from llm_decay.profiling.subject import Subject, find_subject
from llm_decay.studies import PROFILE_TESTS
from llm_decay.workflow.config import Config, load_config
from llm_decay.workflow.environments import home

DEFAULT_MINUTES, SEEDS = 10, 3
# The share of the time budget that the estimate may fill.
_MARGIN = 0.8
# Each study's work at a size and a number of items.
_WorkAt = Callable[[int, int | None], dict[str, Work]]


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
    tests: str | None = None
    items: int | None = None
    control: Path | None = None
    seeds: int | None = None


@dataclass(frozen=True)
class Prepared:
    label: str
    overrides: dict[str, Any]
    notice: str
    subject: Subject = Subject("model", {})  # noqa: RUF009


@dataclass(frozen=True)
class _Material:
    """The user's own, where they gave any."""

    texts: list[dict[str, str]]
    dataset: Path | None
    # Their lengths, in characters.
    documents: list[int]

    @classmethod
    def of(cls, request: Request) -> "_Material":
        texts, dataset = _texts(request.texts, request.column) if request.texts else [], request.environments
        if not (dataset or request.documents):
            return cls(texts, None, [])
        relays = import_module(str(PROFILE_TESTS["delegate"].material))
        dataset = dataset or _kept(relays.environments_of(list(request.documents)))
        return cls(texts, dataset, relays.environment_sizes(dataset))

    def size(self, size: int, items: int | None) -> Size:
        found = SIZES[size].with_items(items)
        return found._replace(entity_texts=0) if self.texts else found

    def starts(self, size: int) -> list[dict[str, str]]:
        return self.texts or _texts(PACKAGE / "data" / "profile_texts.csv")[: SIZES[size].texts]


def _texts(table: Path, column: str = "text") -> list[dict[str, str]]:
    texts: list[dict[str, str]] = import_module(str(PROFILE_TESTS["telephone"].material)).starting_texts(table, column)
    return texts


def prepare(request: Request) -> Prepared:
    config = load_config({"scale": "profile"})
    subject = _served(request, config) if request.server else find_subject(request.model, request.endpoint, config)
    studies = _studies(request)
    _check(request, subject, studies)
    # The estimate reads the model's entry, so that is checked first.
    load_config({"scale": "profile", "models": {MODEL: subject.entry}, "sources": {MODEL: {"path": "."}}})
    own, tokens = _Material.of(request), config.brainrot.selection.tokens_per_arm
    training = {"brainrot": sizing.corpus_work(tokens, request.seeds or SEEDS)} if request.corpus else {}

    @cache
    def work_at(size: int, items: int | None) -> dict[str, Work]:
        lengths = [len(one["text"]) for one in own.starts(size)]
        whole = sizing.work_of(own.size(size, items), lengths, own.documents)
        return {study: work for study, work in whole.items() if study in studies}

    fixed = request.size or (studies == ["brainrot"] and 1)
    size, items = (fixed, request.items) if fixed else _what_fits(request, subject, work_at, training)
    work, chosen = work_at(size, items) | training, own.size(size, items)
    changes: list[dict[str, Any]] = [
        {"scale": "profile", "models": {MODEL: subject.entry}},
        {"sources": {"own-texts": {"path": str(_kept(own.starts(size)))}}},
        sizing.changes_for(chosen),
        _protocols(request, config, own, work, subject),
        {"sources": {MODEL: subject.source}} if subject.source else {},
    ]
    if chosen.entity_texts:
        texts = _kept(_texts(PACKAGE / "data" / "entity_texts.csv")[: chosen.entity_texts])
        entities = {"experiments": {"entities": {"models": [MODEL], "texts": "entity-texts"}}}
        changes.append({"sources": {"entity-texts": {"path": str(texts)}}, "telephone": entities})
    if own.dataset:
        documents = {"own-documents": {"path": str(own.dataset.resolve())}}
        changes.append({"sources": documents, "delegate": {"environments": "own-documents"}})
    if request.corpus:
        changes.append(corpus_changes(request.corpus, request.control, request.column, tokens, request.seeds or SEEDS))
        if request.max_tokens:
            changes.append({"brainrot": {"replying": {"prompts": {"max_new_tokens": request.max_tokens}}}})
    label = request.label or claim_label(subject)
    profile = {"label": label, "model": shown_name(subject, label), "size": size, "studies": list(work), "items": items}
    profile |= {"location": subject.location, "sharper": _sharper(request, subject, size, chosen, work_at)}
    load_config(overrides := reduce(merged, [*changes, {"profile": profile}]))
    return Prepared(label, overrides, _notice(request, subject, size, items, work), subject)


def _studies(request: Request) -> list[str]:
    if request.tests is None:
        return [study for study in PROFILE_TESTS if study != "brainrot" or request.corpus]
    return studies_named(request.tests)


def studies_named(tests: str) -> list[str]:
    """From a list such as "chains, word-problems". A study's own name will do for its test's."""
    known = {name: study for study, test in PROFILE_TESTS.items() for name in (study, test.name)}
    names = [" ".join(name.casefold().replace("-", " ").replace("_", " ").split()) for name in tests.split(",")]
    if unknown := [name for name in list(filter(None, names)) or [""] if name not in known]:
        listed = ", ".join(test.name.replace(" ", "-") for test in PROFILE_TESTS.values())
        raise UserError(f"There is no test '{unknown[0]}'. Choose from {listed}.")
    return [known[name] for name in names if name]


def _served(request: Request, config: Config) -> Subject:
    if "://" in request.model or (subject := find_subject(request.model, {}, config)).entry["backend"] == "remote":
        raise UserError("--server starts a server for weights on this machine. Leave it out for an endpoint.")
    kept = {key: value for key, value in subject.entry.items() if key in ("source", "chat", "gpus", "stand_in")}
    return replace(subject, entry={"backend": "server", "engine": request.server, **kept, **request.endpoint})


def _check(request: Request, subject: Subject, studies: list[str]) -> None:
    has_documents = request.documents or request.environments
    faults = {
        "The test of a corpus, --control and --seeds need --corpus.": not request.corpus
        and ("brainrot" in studies or request.control or request.seeds),
        "--tests leaves out the test that reads --corpus. Add corpus.": request.corpus and "brainrot" not in studies,
        "--tests leaves out the test that reads --texts. Add chains.": request.texts and "telephone" not in studies,
        "--tests leaves out the test that reads your documents. Add relays.": has_documents
        and "delegate" not in studies,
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


def _what_fits(
    request: Request, subject: Subject, work_at: _WorkAt, training: dict[str, Work]
) -> tuple[int, int | None]:
    """Without a budget of the user's, training comes on top, and the smallest size is run however long it takes."""
    counted = training if request.minutes else {}
    ladder = [(size, request.items) for size in SIZES] if request.items else LADDER

    def minutes(rung: tuple[int, int | None]) -> float:
        return _minutes(request, subject, work_at(*rung) | counted)

    fitting = list(takewhile(lambda rung: minutes(rung) <= _MARGIN * (request.minutes or DEFAULT_MINUTES), ladder))
    if request.minutes and not fitting:
        raise UserError(
            f"The smallest profile needs a budget of about {math.ceil(minutes(ladder[0]) / _MARGIN)} minutes here. "
            "Raise --minutes, or add --size 1 to run it in parts."
        )
    return (fitting or ladder[:1])[-1]


def _sharper(request: Request, subject: Subject, size: int, chosen: Size, work_at: _WorkAt) -> str:
    """Four times the items halve an interval."""
    items = min(4 * max(chosen.entity_texts, 8), ITEMS)
    if request.texts or request.documents or request.environments or chosen.entity_texts == ITEMS:
        return "To halve these takes four times the texts and documents, of your own, and about four times as long."
    work = work_at(size, items)
    cost = f" and ${sum(_dollars(subject, one) for one in work.values()):,.2f}" if subject.entry.get("prices") else ""
    return (
        f"With --size {size} --items {items}, those for texts would shrink to about "
        f"{math.sqrt((chosen.texts + chosen.entity_texts) / (chosen.texts + items)):.0%} of these, and those for "
        f"documents to {math.sqrt(chosen.per_domain / chosen.with_items(items).per_domain):.0%}. That takes about "
        f"{math.ceil(_minutes(request, subject, work))} minutes{cost} in all, of which this run's replies are reused."
    )


def _protocols(
    request: Request, config: Config, own: _Material, work: dict[str, Work], subject: Subject
) -> dict[str, Any]:
    longest_text = max((len(one["text"]) for one in own.texts), default=0)
    longest_document = max(own.documents, default=0)

    def asking(study: str, cap: int | None, longest: int) -> dict[str, Any]:
        """A reply has room for one and a half times the user's longest text."""
        room = max(cap or 0, math.ceil(1.5 * longest / sizing.CHARACTERS_A_TOKEN) + 50)
        asked: dict[str, Any] = {"models": [MODEL], "sampling": {"max_new_tokens": request.max_tokens or room}}
        if request.dollars and study in work:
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


def _notice(request: Request, subject: Subject, size: int, items: int | None, work: dict[str, Work]) -> str:
    lines = [f"Profile of {subject.name}, at size {size} of {len(SIZES)}{f', with {items} items' * bool(items)}:"]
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
