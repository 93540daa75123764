"""Any XML. Without a schema nothing is known to be a number, so values are compared as they are written."""

from inspect import cleandoc

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.markup import Markup

DOMAIN = Domain(Markup(whole=[], keys=("id", "name", "key"), tidy=lambda _, text: cleandoc(text).strip()), paper=None)
