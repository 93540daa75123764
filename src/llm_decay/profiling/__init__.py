"""`llm-decay profile`: the studies' tests on one model of the user's, through the workflow's own rules."""
