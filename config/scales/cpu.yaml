# Small real models on public data, for a machine with 2 cores.
brainrot:
  models: [smollm2-135m]
  seeds: [0, 1, 2]
  corpus: nltk-tweets
  selection:
    layout: twitter-api
    text_column: text
    popularity_columns: [favorite_count, retweet_count]
    # Only 111 of these tweets pass the paper's 500. This takes the most popular fifth, and the shorter half.
    popular_above: 10
    junk_shorter_than: 35
    tokens_per_arm: 8000
  # No tweet of 2015 is long enough.
  ready_made: {m1-control: control-tweets}
  junk_percents: [0, 100]
  # The rate is from a pilot: docs/brainrot.md. Blocks this short give the packed arm about the control's steps.
  pretraining: {learning_rate: 1.0e-4, epochs: 1, max_length: 160}
  instructions: alpaca-sample
  instruction_count: 32
  tuning: {learning_rate: 1.0e-4, batch_size: 4, epochs: 1, max_length: 256}
  benchmarks:
    arc_easy: {kind: choices, source: arc-easy, items: 100}
    held_out: {kind: passages, source: c4-sample, items: 24}
    open: {kind: prompts, source: embedded-prompts, items: 24}
  ruler: {tasks: [niah_multikey_2], items: 16, length: 320}
  scoring: {ruler_reply_tokens: 12, passage_tokens: 128}
  replying:
    prompts: {max_new_tokens: 256}
  side:
    forms: [junk-packed, junk-matched, junk-joined, control-cut]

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
  # Models this small fail the real environments at the first step. The edits are those that passed a pilot.
  environments: null
  generated: {edits: [append, label]}
  protocol: {round_trips: 2, distractors: false, prompt: brief, accept_unnamed_file: true}
  sampling: {temperature: 0.3, max_new_tokens: 288}
  conditions:
    distractors: {ablation: distractors, models: [smollm2-360m], protocol: {distractors: true}}
    larger: {ablation: size, models: [smollm2-360m], generated: {records: 8}}

compounding:
  telephone: {corpora: [], tasks: [rephrase], generations: 5}
  delegate: {generated: {per_domain: 1}, protocol: {round_trips: 2}, sampling: {max_new_tokens: 160}}

arithmetic:
  use: [plain, reversed, random-thousands, rope, t5, pythia, scratchpad-d-a, multiplication, comparison, sorting, sorting-uniform]
  seeds: [0, 1, 2]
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
