"""Fetch one outside source."""

from llm_decay.core.script import run_script
from llm_decay.sources.fetch import fetch

if __name__ == "__main__":
    run_script(fetch)
