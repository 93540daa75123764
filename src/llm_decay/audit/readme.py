"""The README's table of verdicts."""

import re

import pandas as pd

from llm_decay.audit.claims import Paper
from llm_decay.audit.wording import tally
from llm_decay.core.errors import UserError

_BLOCK = re.compile(r"(<!-- verdicts: .*?-->\n).*?(<!-- end of verdicts -->)", re.DOTALL)
_HEADINGS = {
    "recalculation": "Recalculated from its printed numbers",
    "reanalysis": "Reanalysed from its released data",
    "rerun": "Rerun by us",
}


def with_verdicts(readme: str, papers: list[Paper], verdicts: pd.DataFrame) -> str:
    checks = [check for check in _HEADINGS if (verdicts["check"] == check).any()]
    rows = [["Paper", "Claims", *(_HEADINGS[check] for check in checks)], ["---"] * (2 + len(checks))]
    for paper in papers:
        of_paper = verdicts[verdicts["study"] == paper.study]
        tallies = [tally(of_paper[of_paper["check"] == check]) for check in checks]
        cells = [", ".join(f"{verdict}: {count}" for verdict, count in found.items()) or "-" for found in tallies]
        title = f"[{paper.title}](https://arxiv.org/abs/{paper.arxiv})" if paper.arxiv else f"Ours: {paper.title}"
        rows.append([title, str(len(paper.claims)), *cells])
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    if not _BLOCK.search(readme):
        raise UserError(
            "README.md has lost the comments <!-- verdicts: ... --> and <!-- end of verdicts -->. Put them back."
        )
    return _BLOCK.sub(lambda block: block[1] + table + block[2], readme)
