# Small real models on public data, for a machine with 2 cores.
brainrot:
  models: [smollm2-135m]
  seeds: [0, 1, 2]
  corpus: tweets-first-shard
  selection: {tokens_per_arm: 16000}
  junk_percents: [0, 50, 100]
  pretraining: {learning_rate: 1.0e-4, epochs: 1}
  instructions: alpaca-sample
  instruction_count: 96
  tuning: {epochs: 1, max_length: 256}
  questions: {arc_easy: arc-easy, arc_challenge: arc-challenge}
  questions_per_task: 100
  needles: {items: 32, haystack_words: 270}
  scoring: {needle_reply_tokens: 12}

telephone:
  models: [smollm2-135m, smollm2-360m]
  texts: telephone-texts
  starts:
    leave_out: [Empty, BartlettBiology, BartlettGhostWar]
    shortest_cut: 150
    max_characters: 600
  # Twenty more, chosen as the authors chose theirs.
  corpora:
    - {source: control-tweets, properties: [toxicity], sample: 600}
    - {source: c4-sample, properties: [positivity, difficulty, length]}
  repeats: 1
  generations: 10
  sampling: {max_new_tokens: 192}
  after_cut_off: continue
  experiments:
    temperature: {models: [smollm2-135m], temperatures: [0.4, 1.2]}
  bayes: {chains: 4, draws: 2000}

delegate:
  models: [smollm2-360m, smollm2-1.7b]
  # Models this small fail the real environments at the first step.
  environments: embedded-environments
  protocol: {round_trips: 5, repeats: 2, accept_unnamed_file: true}
  sampling: {max_new_tokens: 192}

arithmetic:
  use: [plain, reversed, random-thousands, rope, t5, pythia, scratchpad-d-a, multiplication, comparison, sorting, sorting-uniform]
  seeds: [0, 1, 2, 3, 4]
  data: {validation: 0, test: 2000, special: 500, disjoint: true}
  model: {layers: 2, heads: 4, width: 48, dropout: 0.0}
  training: {steps: 6000, batch_size: 256, learning_rate: 3.0e-3, loss_on: answer}
  evaluation: {every: 200}
  arms:
    plain: {data: {information: 30000}}
    reversed: {data: {information: 30000}}
    rope: {training: {steps: 2000}}
    t5: {training: {steps: 2000}}
    pythia:
      pretrained: pythia-70m
      data: {train: 10000, test: 300}
      training: {steps: 120, batch_size: 32, warmup_steps: 10}
      evaluation: {every: 60}
    scratchpad-d-a:
      data: {train: 400000, test: 500}
      training: {steps: 1200}
      evaluation: {early_until: 0, every: 200, new_tokens: null}
    multiplication:
      task: {digits: 20}
      data: {train: 400000, test: 1000}
      training: {steps: 3000, batch_size: 128}
      evaluation: {new_tokens: null}
    comparison:
      data: {validation: 0, test: 1000}
      training: {steps: 1500}
    sorting: &sorting
      data: {validation: 0, test: 1000}
      training: {steps: 2000, batch_size: 128}
      evaluation: {early_every: 50, early_until: 800, new_tokens: null}
    sorting-uniform: {<<: *sorting, evaluation: {early_until: 0, every: 250, new_tokens: null}}
  gsm:
    models: [smollm2-360m, smollm2-1.7b]
    clauses: [0, 2, 4, 6]
    sampling: {max_new_tokens: 320}
