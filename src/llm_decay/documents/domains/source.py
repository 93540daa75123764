"""Programming languages, each through its tree-sitter grammar. Nothing is run."""

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.syntax import Grammar

_GRAMMARS = {
    "c": Grammar("c"),
    "cpp": Grammar("cpp"),
    "csharp": Grammar("c_sharp"),
    "css": Grammar("css", has_free_quotes=True),
    "go": Grammar("go"),
    "java": Grammar("java"),
    "javascript": Grammar("javascript", has_free_quotes=True),
    "php": Grammar("php", "language_php"),
    "ruby": Grammar("ruby", blocks=["then", "else", "do", "begin", "ensure"]),
    "rust": Grammar("rust"),
    "shell": Grammar("bash", has_numbers=False, blocks=["if_statement", "elif_clause", "else_clause"]),
    "tsx": Grammar("typescript", "language_tsx", has_free_quotes=True),
    "typescript": Grammar("typescript", "language_typescript", has_free_quotes=True),
}

DOMAINS = {name: Domain(grammar, paper=None) for name, grammar in _GRAMMARS.items()}
