"""Wrong sums beside the right ones, and replies to word problems."""

from llm_decay.arithmetic.transcripts import sums, word_problems
from llm_decay.core.tables import Tables
from llm_decay.core.transcripts import StudyRun

KINDS = [sums.SUMS, word_problems.WORD_PROBLEMS]


def tables(run: StudyRun) -> Tables:
    return sums.tables(run) | word_problems.tables(run)
