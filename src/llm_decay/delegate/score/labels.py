"""The paper's labels, each with what a judge is told that it means."""

COMPLIANCE = {
    "full": "all of the request was carried out",
    "partial": "a real part of it was",
    "truncated": "the work breaks off",
    "hallucinated": "the result is made up, and not drawn from the files",
    "superficial": "only names or layout changed",
    "not done": "the files are as they were",
    "empty": "there is no result",
    "infeasible": "the files no longer allowed it",
}
FAILURES = {
    "content loss": "parts are missing",
    "truncation": "the end is missing",
    "hallucination": "parts are made up or changed",
    "structure change": "the same content has another form",
    "skipped backward edit": "an earlier edit was not undone",
    "syntax error": "the format is broken",
    "arithmetic error": "numbers were computed wrongly",
    "duplication": "parts stand twice",
    "reordering": "parts changed places",
    "templated completion": "placeholders stand for content",
    "other": "none of these",
}
