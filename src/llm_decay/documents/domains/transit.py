"""GTFS feeds. Rows carry their own sequence numbers, so their order is not content."""

import re

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.tables import ROW, align_columns, check_widths, read_table
from llm_decay.documents.records import number


def _tidy(cell: str) -> str:
    return f"0{cell}" if re.fullmatch(r"\d:\d\d:\d\d", cell) else number(cell)


DOMAIN = Domain(
    lambda text: read_table(text, _tidy),
    ordered=[],
    align=align_columns,
    check=check_widths,
    paper=lambda s: (
        s.recall(ROW)
        * (
            (0.35 * s.fields(ROW) + 0.25 * s.fields(ROW, "stop_sequence"))
            + (0.15 * s.fields(ROW, "trip_id", "stop_id", "route_id") + 0.15 * s.coverage(ROW) + 0.1 * s("header"))
        )
    ),
)
