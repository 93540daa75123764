# The protocol of `llm-decay profile`, which adds the model and the sizes: docs/profile.md.
# What it leaves as at the cpu scale can be held against our published runs.
extends: cpu

brainrot:
  selection: {draw_per_seed: true}
  junk_percents: [0, 100]
  ruler: null
  side: {forms: [junk-matched, junk-joined]}

telephone:
  texts: embedded-profile-texts
  starts: {text_column: text, leave_out: [], shortest_cut: null, max_characters: null}
  corpora: []
  experiments:
    temperature: {models: []}
  embedding_model: minilm
  similarity: false
  meaning: true
  bayes: null

delegate:
  conditions: {distractors: null, larger: null}

arithmetic:
  use: []
  gsm: {clauses: [0, 4]}
