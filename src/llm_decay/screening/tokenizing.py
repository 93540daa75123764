"""Finds the tokenizer that a user names, without its model's weights."""

from pathlib import Path

import httpx
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import HFValidationError
from tokenizers import Tokenizer

from llm_decay.brainrot.prepare.selection import post_tokenizer
from llm_decay.core.errors import UserError
from llm_decay.sources.fetch import local_copy
from llm_decay.sources.settings import HubSource
from llm_decay.workflow.config import Config

_FILE = "tokenizer.json"


def find_tokenizer(given: str, config: Config) -> Tokenizer:
    """`given` is a folder, a model of the config or a hub id."""
    if (path := Path(given).expanduser()).exists():
        return post_tokenizer(path.parent if path.name == _FILE else path)
    source = config.sources.get(config.models[given].source or "") if given in config.models else None
    repository, revision = (source.hub, source.revision) if isinstance(source, HubSource) else (given, None)
    if isinstance(source, HubSource) and (copy := local_copy(repository)):
        return post_tokenizer(copy)
    try:
        return post_tokenizer(Path(hf_hub_download(repository, _FILE, revision=revision)).parent)
    except (HFValidationError, OSError, httpx.HTTPError) as error:
        raise UserError(
            f"'{given}' is no folder here, and the hub gave no {_FILE} for it. "
            "Check the spelling and the network, or give --tokenizer a folder."
        ) from error
