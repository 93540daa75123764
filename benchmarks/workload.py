"""The chains that every engine is timed on. Ours writes them freely; the others repeat exactly that work."""

import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from llm_decay.core.layout import PACKAGE
from llm_decay.core.records import read_records
from llm_decay.models.interface import Request
from llm_decay.models.local import LocalBackend
from llm_decay.models.scheduler import Chain, Scheduler
from llm_decay.models.settings import LocalModel, Sampling
from llm_decay.models.store import ReplyStore
from llm_decay.workflow.config import load_config

SAMPLING = Sampling(temperature=0.8, top_p=0.95, max_new_tokens=96)
CHAINS, STEPS = 66, 2
MODEL = LocalModel(backend="local", source="benchmark")


@dataclass(frozen=True)
class Call:
    chain: int
    step: int
    prompt: list[int]
    reply_tokens: int
    reply: str


@dataclass(frozen=True)
class Timing:
    work: float
    seconds: float

    @property
    def rate(self) -> float:
        return self.work / self.seconds

    def __add__(self, other: "Timing") -> "Timing":
        return Timing(self.work + other.work, self.seconds + other.seconds)


def starting_texts() -> list[str]:
    """22 different texts of mixed length. Repeats of one text would flatter an engine that reuses prompts."""
    data = PACKAGE / "data"
    texts = [record.text("text") for record in read_records(data / "starting_texts.csv", ["text"])]
    texts += [record.text("tweet") for record in read_records(data / "posts.csv", ["tweet"])]
    return sorted(texts, key=len)[-22:]


def run_ours(
    backend: LocalBackend, chains: int, steps: int, sampling: Sampling = SAMPLING
) -> tuple[list[Call], Timing]:
    """The telephone game as the workflow runs it: scheduled, templated, and with every reply saved."""
    instructions = list(load_config({}).telephone.instructions.values())
    cells = list(product(starting_texts(), instructions))
    calls: list[Call] = []

    def chain(number: int) -> Chain[None]:
        text, instruction = cells[number % len(cells)]
        for step in range(steps):
            request = Request.of(f"{instruction}\n\n{text}", sampling)
            reply = yield request
            prompt = backend.prompter.encode(backend.prompter.render(request.messages))
            calls.append(Call(number, step, prompt, reply.reply_tokens, text := reply.text))

    with tempfile.TemporaryDirectory() as folder, closing(ReplyStore(Path(folder))) as store:
        started = time.perf_counter()
        list(Scheduler(backend, store, seed=0).run((str(number), chain(number)) for number in range(chains)))
        return calls, Timing(sum(call.reply_tokens for call in calls), time.perf_counter() - started)
