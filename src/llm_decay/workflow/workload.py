"""The tokens that each job puts through a model, worked out from its settings alone."""

from dataclasses import dataclass
from typing import Any

from llm_decay.delegate.cost import INPUT_WITH_TOOLS
from llm_decay.delegate.documents.catalogue import DOMAINS
from llm_decay.models.settings import Sampling
from llm_decay.workflow.config import Config
from llm_decay.workflow.jobs import Job
from llm_decay.workflow.sizes import Sizes

# DELEGATE-52's environments have 5 to 10 edits, and a generated record has about 10 tokens.
_EDITS, _RECORD = 7, 10
# The judge of DELEGATE-52 samples from this many bands of scores.
_BANDS = 5


@dataclass(frozen=True)
class Tokens:
    read: float = 0
    written: float = 0
    trained: float = 0


def _reply(sizes: Sizes, sampling: Sampling) -> int:
    return min(sizes.reply, sampling.max_new_tokens or sizes.reply)


def _items(job: Any, config: Config, sizes: Sizes) -> int:
    """Of a job of brainrot_items."""
    entry = config.brainrot.tasks()[job.settings.task]
    return entry.items or sizes.items(entry.source)


def _replies(job: Any, config: Config, sizes: Sizes, kinds: tuple[str, ...]) -> int:
    """How many replies of these kinds a job of brainrot_reply or brainrot_revise holds."""
    if job.step == "brainrot_revise":
        return _replies(job.inputs["drafts"], config, sizes, kinds)
    return sum(_items(items, config, sizes) for items in job.inputs["items"] if items.settings.kind in kinds)


def _brainrot(job: Any, config: Config, sizes: Sizes) -> Tokens:
    settings, inputs = job.settings, job.inputs
    match job.step.removeprefix("brainrot_"):
        case "pretrain":
            return Tokens(trained=inputs["texts"].settings.tokens * settings.recipe.epochs)
        case "tune":
            return Tokens(trained=inputs["instructions"].settings.examples * sizes.item * settings.recipe.epochs)
        case "evaluate":
            each = {"choices": 4 * sizes.item, "traits": 2 * sizes.item, "passages": settings.passage_tokens}
            read = [
                len(given.tasks) * given.items * given.length
                if items.step == "brainrot_ruler"
                else _items(items, config, sizes) * each[given.kind]
                for items in inputs["items"]
                for given in [items.settings]
            ]
            return Tokens(sum(read))
        case "reply":
            count = sum(_items(items, config, sizes) for items in inputs["items"])
            return Tokens(count * sizes.item, count * _reply(sizes, settings.sampling.reasoning))
        case "revise":
            count, reply = _replies(job, config, sizes, ("reasoning",)), _reply(sizes, settings.writer.sampling)
            return Tokens(count * (2 * sizes.item + reply), count * reply)
        case "judge" if settings.judge:
            kinds = ("requests", "transcripts") if settings.question == "risk" else ("reasoning",)
            count = sum(_replies(replies, config, sizes, kinds) for replies in inputs["replies"])
            return Tokens(count * (2 * sizes.item + sizes.reply), count * sizes.item)
        case "label":
            return Tokens(settings.posts * 2 * sizes.item, settings.posts)
    return Tokens()


def _telephone(job: Any, config: Config, sizes: Sizes) -> Tokens:
    if job.step not in ("telephone_chains", "telephone_mixed"):
        return Tokens()
    study, settings = config.telephone, job.settings

    def starts(experiment: str) -> int:
        is_more = experiment == "texts"
        corpora = study.experiments.texts.corpora if is_more else study.corpora
        given = sizes.items(study.texts) if study.texts and not is_more else 0
        return given + sum(len(corpus.properties) * corpus.per_property for corpus in corpora)

    chains = sum(len(arm.instructions) * starts(arm.experiment) for arm in settings.arms) * settings.repeats
    tokens = chains * settings.generations * min(sizes.chain_text, study.sampling.max_new_tokens or sizes.chain_text)
    return Tokens(tokens, tokens)


def _delegate(job: Any, config: Config, sizes: Sizes) -> Tokens:
    settings = job.settings
    if job.step == "delegate_judge":
        count = _BANDS * settings.per_stratum
        return Tokens(count * 3 * sizes.document, count * _reply(sizes, settings.sampling))
    if job.step != "delegate_relays":
        return Tokens()
    protocol = settings.protocol
    if generated := job.inputs["environments"].settings:
        domains, edits = len(generated.domains), len(generated.edits)
        environments = domains * generated.per_domain
        document, distractors = _RECORD * generated.records, _RECORD * generated.distractor_records
    else:
        domains, edits, environments = len(DOMAINS), _EDITS, sizes.items(str(config.delegate.environments))
        document, distractors = sizes.document, sizes.distractors
    relays = min(environments, domains * (protocol.per_domain or environments)) * protocol.repeats
    calls = relays * (edits if protocol.schedule == "one-edit" else 1) * 2 * protocol.round_trips
    prompt = sizes.item + document + distractors * protocol.distractors
    return Tokens(calls * prompt * (1 if protocol.editor == "rewrite" else INPUT_WITH_TOOLS), calls * document)


def _arithmetic(job: Any, config: Config, sizes: Sizes) -> Tokens:
    settings = job.settings
    if job.step == "arithmetic_ask":
        count = (settings.first or sizes.items(config.arithmetic.gsm.problems)) * len(settings.clauses)
        return Tokens(count * sizes.item, count * _reply(sizes, settings.sampling))
    if job.step in ("arithmetic_train", "arithmetic_tune"):
        training = settings.recipe.training
        return Tokens(trained=training.steps * training.batch_size * settings.recipe.model.block_size)
    return Tokens()


def tokens_of(job: Job, config: Config, sizes: Sizes) -> Tokens:
    studies = {"brainrot": _brainrot, "telephone": _telephone, "delegate": _delegate, "arithmetic": _arithmetic}
    count = studies.get(job.step.partition("_")[0])
    return count(job, config, sizes) if count else Tokens()
