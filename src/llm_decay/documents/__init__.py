"""Compares two versions of a document, record by record. Light enough for a command line: no pandas, no torch."""
