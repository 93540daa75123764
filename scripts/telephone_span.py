"""Choose starting texts from a corpus."""

from llm_decay.core.script import run_script
from llm_decay.telephone.prepare.spanning import span_corpus

if __name__ == "__main__":
    run_script(span_corpus)
