"""How config/models.yaml describes a model, and how a study says to sample from it."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import Field, SerializationInfo, SerializerFunctionWrapHandler, model_serializer, model_validator

from llm_decay.core.cost import Work
from llm_decay.core.settings import Amount, Count, Name, Positive, Settings, Share, Whole, added, no_effect
from llm_decay.models.engines import ENGINES, OWN_OPTIONS

Variable = Annotated[str, Field(pattern=r"^[A-Z_][A-Z0-9_]*$")]


class Sampling(Settings):
    """Every option that shapes a reply. No default of a model or a library adds to these."""

    temperature: Amount = Field(description="0 is greedy.")
    top_p: Annotated[Share, Field(gt=0)] = 1.0
    top_k: Whole = Field(default=0, description="0 sets no limit.")
    max_new_tokens: Count | None = Field(description="null: until the model stops or its context is full.")


class Budget(Settings):
    """Limits for one model in one study. All that it has billed counts, so starting again resets nothing."""

    tokens: Annotated[Count | None, no_effect(None)] = Field(
        default=None, description="Prompt and reply tokens together."
    )
    dollars: Annotated[Positive | None, no_effect(None)] = None
    failed_share: Annotated[Share, no_effect(0.02)] = Field(
        default=0.02, description="More failed calls than this stop the run."
    )


class _Model(Settings):
    stand_in: bool = Field(
        default=False, description="A script or a toy in a model's place. Its runs cannot be published."
    )


class LocalModel(_Model):
    backend: Literal["local"]
    source: Name
    chat: bool | None = Field(default=None, description="null: use the chat template if there is one.")
    dtype: Literal["auto", "float32", "bfloat16", "float16"] = Field(
        default="auto", description="auto: float32 on a CPU, bfloat16 on a GPU."
    )
    slots: Count = Field(default=64, description="Most replies written at once.")
    cache_mb: Count | None = Field(
        default=None, description="Memory for attention. null: 1,200 on a CPU, half of what is free on a GPU."
    )
    gpus: Count = Field(default=1, description="How many GPUs the weights need, where there are GPUs.")


class Prices(Settings):
    """Dollars per million tokens."""

    prompt: Amount
    reply: Amount

    def of(self, prompt_tokens: int, reply_tokens: int) -> float:
        return Work(prompt_tokens=prompt_tokens, reply_tokens=reply_tokens).dollars(self)


class Retired(Settings):
    """A hosted model that its provider no longer serves. Its saved replies still count."""

    since: date | None = None
    successor: Name = Field(description="The entry to name in its place. Nothing does that for you.")


class RemoteModel(_Model):
    backend: Literal["remote"]
    name: str = Field(min_length=1, description="The model's name at the endpoint.")
    base_url: str | None = Field(default=None, pattern=r"^https?://[^@?]+$", description="No key belongs in it.")
    base_url_env: Variable | None = Field(default=None, description="A variable that holds the address instead.")
    api_key_env: Annotated[Variable | None, no_effect(None)] = Field(
        default=None, description="The variable that holds the key, if one is needed."
    )
    chat: bool = Field(default=True, description="false: a base model, through /completions.")
    source: Name | None = Field(default=None, description="Its tokenizer, to count prompt tokens exactly.")
    context_tokens: Count | None = None
    max_reply_tokens: Count | None = Field(default=None, description="Lowers a study's max_new_tokens.")
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    rejects: list[Literal["temperature", "top_p", "top_k", "seed"]] = Field(
        default=[], description="Options not to send. The receipt lists them as departures."
    )
    extra_body: dict[str, Any] = Field(default={}, description="Added to every request.")
    concurrency: Annotated[Count, no_effect(8)] = 8
    attempts: Annotated[Count, no_effect(10)] = 10
    timeout_seconds: Annotated[Positive, no_effect(1800.0)] = 1800
    prices: Annotated[Prices | None, no_effect(None)] = None
    seed_field: Literal["seed", "random_seed"] = added("seed", "Mistral's API needs random_seed.")
    served_as: tuple[str, ...] = added((), "Other names under which the server may answer for this model.")
    ok_finish_reasons: tuple[str, ...] = added((), "More finish reasons of a whole reply; `none` for none.")
    retired: Retired | None = added(None, "Set where the provider has shut the model down.")

    @model_serializer(mode="wrap")
    def _retirement_changes_no_result(self, dump: SerializerFunctionWrapHandler, info: SerializationInfo) -> Any:
        return {key: value for key, value in dump(self).items() if not (key == "retired" and info.context)}

    @model_validator(mode="after")
    def _one_address(self) -> Self:
        if (self.base_url is None) == (self.base_url_env is None):
            raise ValueError("set either base_url or base_url_env")
        return self


class ServerModel(_Model):
    """Weights on this machine, behind an OpenAI-compatible server that each job starts and stops."""

    backend: Literal["server"]
    engine: Literal["llama.cpp", "vllm"]
    source: Name
    version: str = Field(
        default_factory=lambda given: ENGINES[given.get("engine", "llama.cpp")].version,
        min_length=1,
        coerce_numbers_to_str=True,
        description="Of the engine. By default, the one that the workflow installs.",
    )
    program: Annotated[str | None, no_effect(None)] = Field(
        default=None, description="Your own build of the server. Its --version must show `version`."
    )
    quantisation: str = Field(default="none", description="Such as Q4_K_M or awq. Quantised weights need it said.")
    dtype: Literal["auto", "float32", "bfloat16", "float16"] = Field(
        default="auto", description="auto: as the weights are stored."
    )
    chat: bool | None = Field(default=None, description="null: use the chat template if there is one.")
    context_tokens: Count | None = Field(default=None, description="For a prompt and its reply. null: the model's.")
    slots: Count = Field(default=64, description="Most replies written at once.")
    cache_mb: Count = Field(default=2400, description="llama.cpp's memory for attention, which can lower `slots`.")
    gpus: Count = Field(default=1, description="How many GPUs the weights need, where there are GPUs.")
    arguments: list[str] = Field(default=[], description="More for the server's command line.")
    start_seconds: Annotated[Positive, no_effect(1800.0)] = 1800

    @model_validator(mode="after")
    def _says_what_runs(self) -> Self:
        if not self.program and self.version != (pinned := ENGINES[self.engine].version):
            raise ValueError(f"the workflow installs {self.engine} {pinned}. For {self.version}, set `program` too")
        for argument in self.arguments:
            if (option := argument.partition("=")[0].replace("_", "-")) in OWN_OPTIONS:
                raise ValueError(f"arguments: leave out {option}, which {OWN_OPTIONS[option]} sets")
        return self


Model = Annotated[LocalModel | RemoteModel | ServerModel, Field(discriminator="backend")]


class Generation(Settings):
    """What every generating step is told about its model."""

    name: Name
    model: Model
    sampling: Sampling
    seed: Whole
    budget: Budget
