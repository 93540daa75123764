"""What each job puts through a model, from its settings alone."""

from typing import Any

from llm_decay.core.config import BaseConfig
from llm_decay.core.cost import Work
from llm_decay.core.sizes import Sizes
from llm_decay.delegate.settings import Protocol
from llm_decay.documents.catalogue import DOMAINS

# DELEGATE-52's environments have 5 to 10 edits, and a generated record, with its share of the file, about 20 tokens.
_EDITS, _RECORD = 7, 20
# An image of 1,024 pixels a side has about so many tokens, to a hosted model or to a diffusion transformer.
_IMAGE = 4096
# The judge samples from this many bands of scores.
_BANDS = 5
# The middle of what the paper reports for tools: 7.5 to 11.7 calls a step, and 2.0 to 4.6 times the input.
_CALLS_WITH_TOOLS, INPUT_WITH_TOOLS = 10, 3.3


def relay_cost(protocol: Protocol, relays: int, prompt: float, document: float) -> Work:
    """`prompt` and `document` are tokens, summed over the relays."""
    steps = 2 * protocol.round_trips
    calls, reading = (1, 1.0) if protocol.editor == "rewrite" else (_CALLS_WITH_TOOLS, INPUT_WITH_TOOLS)
    return Work(steps * relays * calls, steps * prompt * reading, steps * document)


def cost(job: Any, config: BaseConfig, sizes: Sizes) -> Work:
    settings = job.settings
    if job.step == "delegate_judge":
        reply = sizes.reply_within(settings.sampling.max_new_tokens)
        return Work.of(_BANDS * settings.per_stratum, 3 * sizes.document, reply)
    if job.step == "delegate_images" and (settings.model or settings.editor.source):
        return Work.of(2 * settings.round_trips, _IMAGE, _IMAGE)
    if job.step != "delegate_relays":
        return Work()
    protocol = settings.protocol
    if generated := job.inputs["environments"].settings:
        domains, edits = len(generated.domains), len(generated.edits)
        environments = domains * generated.per_domain
        document, distractors = _RECORD * generated.records, _RECORD * generated.distractor_records
    else:
        domains, edits, environments = len(DOMAINS), _EDITS, sizes.items(str(config.delegate.environments))
        document, distractors = sizes.document, sizes.distractors
    relays = min(environments, domains * (protocol.per_domain or environments)) * protocol.repeats
    relays *= edits if protocol.schedule == "one-edit" else 1
    prompt = sizes.instruction + document + distractors * protocol.distractors
    return relay_cost(protocol, relays, relays * prompt, relays * document)
