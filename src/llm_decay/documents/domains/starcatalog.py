"""VOTables. A row's cells take the names of the table's fields."""

from collections import defaultdict
from collections.abc import Iterator

from llm_decay.documents.domain import Domain
from llm_decay.documents.readers.markup import Markup
from llm_decay.documents.readers.tables import ROW, align_columns
from llm_decay.documents.records import Namer, Record, record
from llm_decay.documents.shares import root_average


def _read(text: str) -> Iterator[Record]:
    names: defaultdict[str, dict[str, str]] = defaultdict(dict)
    cells: defaultdict[str, Namer] = defaultdict(Namer)
    for entry in Markup(whole=["TR", "FIELD", "PARAM"], keys=("name", "ID"))(text):
        if entry.kind == "FIELD":
            names[entry.within][cells[entry.within]("TD")] = entry.key
        if entry.kind == "TR":
            table = names[entry.within.removesuffix("/DATA/TABLEDATA")]
            fields = [(table.get(td, td), cell) for td, cell in entry.fields.items()]
            yield record(ROW, entry.key, fields, entry.within).at(entry.line, entry.last)
        else:
            yield entry


DOMAIN = Domain(
    _read,
    align=align_columns,
    paper=lambda s: (
        s.coverage(ROW) ** 1.2
        * (0.7 * s.fields(ROW) + 0.2 * s.fields("FIELD") + 0.1 * s.coverage("FIELD"))
        * root_average(s("DESCRIPTION, INFO"), s.order())
    ),
)
