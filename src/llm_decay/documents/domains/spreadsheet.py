"""CSV and TSV. Columns may change places; rows may not."""

from functools import partial

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.tables import ROW, align_columns, check_widths, read_table

DOMAIN = Domain(
    read_table,
    also={".tsv": partial(read_table, delimiters="\t")},
    align=align_columns,
    check=check_widths,
    paper=lambda s: (0.6 * s(ROW) + 0.25 * s.order() + 0.15 * s.coverage(ROW)) * (0.85 + 0.15 * s("header")),
)
