"""Tables that claims read, made on demand from a run's rows."""

import pandas as pd

from llm_decay.core.derived import Derived
from llm_decay.delegate.analyse.drops import bursts_table, drops_table


def _by_domain(tables: Derived) -> pd.DataFrame:
    """delegate_differences with each environment's domain. The generated environments of one share a template."""
    domains = tables["delegate_relays"][["environment", "domain"]].drop_duplicates()
    return tables["delegate_differences"].merge(domains)


TABLES = {
    "delegate_domain_differences": _by_domain,
    "delegate_drops": lambda tables: drops_table(tables["delegate_steps"], tables["delegate_documents"]),
    "delegate_bursts": lambda tables: bursts_table(tables["delegate_drops"]),
}
