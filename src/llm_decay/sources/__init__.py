"""Outside models and datasets, each pinned and fetched once."""
