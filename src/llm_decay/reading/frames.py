"""A run's rows and texts as data frames."""

from pathlib import Path

from llm_decay.core.tables import Tables
from llm_decay.reading.runs import open_run, reporting_damage


def read_run(folder: str | Path) -> Tables:
    """The tables of rows of a published or a local run, with their texts as further columns.

    A text that cannot be had is None. Each table's `attrs["absent"]` lists the reasons that its study gave.
    """
    found: Tables = {}
    with reporting_damage(folder):
        for study in open_run(Path(folder)).studies:
            with_texts = study.transcripts.tables(study) if study.transcripts else {}
            tables = {name: study.table(name) for name in study.table_names}
            tables |= {study.table_name(name): table for name, table in with_texts.items()}
            for name, table in tables.items():
                if table is not None:
                    table.attrs["absent"] = list(study.absences)
                    found[name] = table
    return found
