"""Prose, sentence by sentence. The authors score it by a judge's rating: see delegate/score/judging.py."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.lines import prose

_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")

DOMAIN = Domain(lambda text: prose(text.translate(_PLAIN_QUOTES)), paper=None)
