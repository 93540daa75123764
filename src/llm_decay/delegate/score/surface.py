"""Measures that know no format: the paper's generic metrics, and its features of a document."""

import re
from collections import Counter

from rapidfuzz.distance import Indel, LCSseq

from llm_decay.documents.records import Files

_FUNCTION_WORD = re.compile(
    "a|about|after|all|an|and|any|are|as|at|be|been|but|by|can|could|did|do|does|each|for|from|had|has|have|he|her|his|"
    "how|i|if|in|into|is|it|its|may|me|my|no|not|of|on|or|our|out|over|she|should|so|some|than|that|the|their|them|"
    "then|there|these|they|this|those|to|up|us|was|we|were|what|when|which|who|will|with|would|you|your"
)
# The share of function words in ordinary prose.
_PROSE = 0.45
# Both metrics take time in the square of the length.
_LONGEST = 100_000


def _joined(files: Files) -> str:
    return "\n".join(files[name] for name in sorted(files))


def generic_metrics(reference: Files, candidate: Files) -> dict[str, float]:
    old, new = _joined(reference), _joined(candidate)
    old_words, new_words = (re.findall(r"\w+", text[:_LONGEST].lower()) for text in (old, new))
    return {
        "length_ratio": len(new) / max(len(old), 1),
        "rouge_l": 2 * LCSseq.similarity(old_words, new_words) / max(len(old_words) + len(new_words), 1),
        "character_ratio": Indel.normalized_similarity(old[:_LONGEST], new[:_LONGEST]),
    }


def features(files: Files) -> dict[str, float]:
    text = _joined(files)
    words = text.lower().split() or [""]
    runs = Counter(zip(*(words[start:] for start in range(5)), strict=False))
    function_words = sum(bool(_FUNCTION_WORD.fullmatch(word.strip(".,;:!?\"'()"))) for word in words)
    return {
        "characters": len(text),
        "repetition": sum(count for count in runs.values() if count > 1) / max(runs.total(), 1),
        "naturalness": min(function_words / len(words) / _PROSE, 1),
        "vocabulary": len(set(words)) / len(words),
        "digits": sum(bool(re.search(r"\d", word)) for word in words) / len(words),
        "symbols": sum(not (letter.isalpha() or letter.isspace()) for letter in text) / max(len(text), 1),
    }
