"""The parts of the remote back end. docs/endpoints.md says how servers differ."""
