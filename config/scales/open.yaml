# Small runs on our own material alone, so that every text in them may be passed on: see docs/reading.md.
extends: cpu

telephone:
  models: [smollm2-360m, smollm2-135m]
  texts: embedded-profile-texts
  starts: {text_column: text, leave_out: [], shortest_cut: null, max_characters: null}
  corpora: []
  sampling: {max_new_tokens: 512}
  experiments:
    temperature: {models: []}
  embedding_model: minilm
  bayes: null

# Seeds that the `cpu` scale does not use, here and below.
delegate:
  generated: {per_domain: 2, seed: 1}
  protocol: {round_trips: 4}
  conditions: {distractors: null, larger: null}
  seed: 1

arithmetic:
  use: [plain]
  seeds: [3, 4, 5]
  gsm: {models: []}
