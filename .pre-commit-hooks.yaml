- id: llm-decay-diff
  name: llm-decay diff
  description: Stops a commit in which a file no longer parses, or has damage that is typical of language models.
  entry: llm-decay diff --staged --check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
