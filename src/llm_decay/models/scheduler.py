"""Runs many sequential chains together, so that a finished reply makes room at once for any chain's next step."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from llm_decay.core.errors import UserError
from llm_decay.core.recipes import as_released
from llm_decay.core.seeds import derive_seed
from llm_decay.models.interface import Backend, CallRejected, Reply, Request, Status
from llm_decay.models.ledger import Charge, Ledger
from llm_decay.models.probe import prove_sampling
from llm_decay.models.settings import Budget
from llm_decay.models.store import ReplyStore, reply_key
from llm_decay.models.usage import Metered, Usage

T = TypeVar("T")
# A chain yields a request, is sent the reply, and in the end returns its result.
Chain = Generator[Request, Reply, T]

# Chains open at once, per request that the back end holds. More would only cost memory; with fewer,
# the last chains would start late and finish alone.
_OPEN_CHAINS = 4


@dataclass
class _Open(Generic[T]):
    name: str
    chain: Chain[T]
    step: int = -1


class Scheduler:
    """`on_reply` is called once for each reply that a chain receives, stored or new."""

    def __init__(
        self,
        backend: Backend,
        store: ReplyStore,
        seed: int,
        budget: Budget | None = None,
        on_reply: Callable[[], Any] = lambda: None,
    ) -> None:
        self.backend, self._ledger = backend, Ledger(store, backend.prices)
        spent, ledger = self._ledger.total(), self._ledger if isinstance(backend, Metered) else None
        self.usage = Usage(budget or Budget(), backend.prices, (spent.prompt_tokens, spent.reply_tokens), ledger)
        if isinstance(backend, Metered):
            backend.attach(store, self.usage)
        self._store, self._seed, self._on_reply = store, seed, on_reply
        self._sampling_proven = backend.samples_as_told

    def run(self, chains: Iterable[tuple[str, Chain[T]]]) -> Iterator[tuple[str, T]]:
        """Each chain's name and result, in the order in which they finish. Names must differ: they seed the chains."""
        unopened = iter(chains)
        names: set[str] = set()
        waiting: deque[tuple[str, _Open[T], Request]] = deque()
        in_flight: dict[str, _Open[T]] = {}
        answered: deque[tuple[_Open[T], Reply | None]] = deque()
        halt: str | None = None
        while True:
            while answered or len(waiting) + len(in_flight) < _OPEN_CHAINS * self.backend.capacity:
                if not answered:
                    if (fresh := next(unopened, None)) is None:
                        break
                    if fresh[0] in names:
                        raise UserError(f"Two chains are named '{fresh[0]}'. Give each text or document its own name.")
                    names.add(fresh[0])
                    answered.append((_Open(*fresh), None))
                chain, reply = answered.popleft()
                try:
                    waiting.append(self._advance(chain, reply))
                except StopIteration as end:
                    yield chain.name, end.value

            if waiting:
                halt = halt or self.usage.reason_to_stop()
            while waiting and not halt and len(in_flight) < self.backend.capacity:
                key, chain, request = waiting.popleft()
                if not self._sampling_proven and request.sampling.temperature > 0:
                    if in_flight:
                        waiting.appendleft((key, chain, request))
                        break
                    prove_sampling(self.backend, self._store, self.usage, request.sampling.temperature)
                    self._sampling_proven = True
                self.backend.submit(key, request, derive_seed(self._seed, chain.name, chain.step))
                in_flight[key] = chain
            if not in_flight:
                break

            try:
                for key, reply in self.backend.collect():
                    chain = in_flight.pop(key)
                    # A failure may be mended by the next run: the server is back, or has a longer context.
                    if reply.status is not Status.FAILED:
                        self._store.put(key, chain.name, chain.step, reply)
                    elif not self.usage.ledger and (reply.prompt_tokens or reply.reply_tokens):
                        self._ledger.settle("", Charge(reply.prompt_tokens, reply.reply_tokens))
                    self.usage.add(reply, reused=False)
                    self._on_reply()
                    answered.append((chain, reply))
            except CallRejected as rejection:
                # The other calls in flight are paid for, so wait for them before stopping.
                del in_flight[rejection.key]
                halt = halt or str(rejection)

        # For the receipt, which is written once the store is closed.
        self._ledger.total()
        if halt := halt or self.usage.reason_to_distrust():
            raise UserError(f"{halt}\nEvery reply so far is saved, and the same command carries on from there.")

    def _advance(self, chain: _Open[T], reply: Reply | None) -> tuple[str, _Open[T], Request]:
        """Feed a chain its reply, and then stored ones, until it asks for something new or raises StopIteration."""
        while True:
            request = next(chain.chain) if reply is None else chain.chain.send(reply)
            chain.step += 1
            key = reply_key(self.backend.identity, request, self._seed, chain.name, chain.step)
            reply = self._store.get(key)
            if reply is None and (released := as_released(self.backend.identity)):
                reply = self._store.get(reply_key(released, request, self._seed, chain.name, chain.step))
            if reply is None:
                return key, chain, request
            self.usage.add(reply, reused=True)
            self._on_reply()
