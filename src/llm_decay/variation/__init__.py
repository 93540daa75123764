"""`llm-decay vary`: a published run again, with one thing changed."""
