"""Some servers stay greedy at any temperature, or ignore the seed. Their replicates would be copies."""

from llm_decay.core.errors import UserError
from llm_decay.core.seeds import derive_seed
from llm_decay.models.interface import REPLY_UNPARSED, Backend, Reply, Request, Status
from llm_decay.models.settings import Sampling
from llm_decay.models.store import ReplyStore, reply_key
from llm_decay.models.usage import Usage

_NAME = "sampling probe"
_PROMPT = "Invent three odd words, then give five random numbers."
_TRIES = 4


def prove_sampling(backend: Backend, store: ReplyStore, usage: Usage, temperature: float) -> None:
    """Ask an idle back end one short question until two replies differ, and stop the run if none do."""
    # Hot enough that an honest server all but never repeats itself.
    request = Request.of(_PROMPT, Sampling(temperature=max(temperature, 1.0), max_new_tokens=24))
    replies: dict[str, Reply] = {}
    texts: set[str] = set()
    thoughts: set[str] = set()
    while len(replies) < _TRIES and len(texts) < 2 and len(thoughts) < 2:
        key = reply_key(backend.identity, request, 0, _NAME, len(replies))
        if (reply := store.get(key)) is None:
            reply = _ask(backend, key, request, derive_seed(_NAME, len(replies)))
            usage.spend(reply)
        if reply.status is Status.FAILED and reply.detail != REPLY_UNPARSED:
            raise UserError(f"The endpoint failed a trial call ({reply.detail}). Check it and run again.")
        replies[key] = reply
        texts.add(reply.text)
        thoughts.add(reply.reasoning)
    is_proven = len(texts) > 1 or len(thoughts) > 1
    if not is_proven and texts != {""}:
        raise UserError(
            f"The server gave the same reply {_TRIES} times at temperature {request.sampling.temperature:g}, "
            "with different seeds, so it is not sampling. For `transformers serve`, give the model\n"
            """  extra_body: {generation_config: '{"do_sample": true}'}\n"""
            "For other servers, see how they turn sampling on, or set the temperature to 0."
        )
    # A model that spends these few tokens on reasoning gives no text. That proves nothing, nor does reasoning that
    # starts alike each time, as honest reasoning often does.
    backend.facts["sampling_proven"] = is_proven
    # Saved only now, so that a server which failed the test and was then put right is asked afresh.
    for step, (key, reply) in enumerate(replies.items()):
        store.put(key, _NAME, step, reply)


def _ask(backend: Backend, key: str, request: Request, seed: int) -> Reply:
    backend.submit(key, request, seed)
    while not (finished := backend.collect()):
        pass
    return finished[0][1]
