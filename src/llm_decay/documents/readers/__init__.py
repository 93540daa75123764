"""The readers that domains share."""
