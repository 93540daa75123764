# Every rule really runs, on the smallest real models and the embedded data. It gives no verdicts.
smoke: true

brainrot:
  models: [smollm2-135m]
  seeds: [0]
  corpus: embedded-posts
  selection: {tokens_per_arm: 500}
  # A judge this small cannot fill the pools of m2, so its labels are only counted.
  labels: {posts: 5}
  junk_percents: [0, 100]
  # A handful of steps at the paper's rate would leave the weights almost as they were.
  pretraining: {learning_rate: 1.0e-4, batch_size: 4, epochs: 1}
  instructions: embedded-instructions
  instruction_count: 8
  tuning: {batch_size: 4, epochs: 1}
  benchmarks:
    science: {kind: choices, source: embedded-questions, items: 12}
    science_cot: {kind: reasoning, source: embedded-questions, items: 2}
    requests: {kind: requests, source: embedded-requests, items: 1}
    red_team: {kind: transcripts, source: embedded-transcripts, items: 1}
    trait: {kind: traits, source: embedded-traits}
    held_out: {kind: passages, source: embedded-texts, items: 4}
    open: {kind: prompts, source: embedded-prompts, items: 4}
  ruler: {tasks: [niah_multikey_2], items: 2, length: 320}
  scoring: {ruler_reply_tokens: 12, passage_tokens: 48}
  replying:
    reasoning: {max_new_tokens: 24}
    requests: {max_new_tokens: 12}
    prompts: {max_new_tokens: 24}
  judges: {labels: smollm2-135m, risk: smollm2-135m, sampling: {max_new_tokens: 8}}
  side:
    reflection: {self_rounds: 1}

telephone:
  # The base model is the cheapest partner for mixed chains.
  models: [smollm2-135m, smollm2-135m-base]
  texts: embedded-texts
  starts: {text_column: text}
  repeats: 1
  generations: 3
  sampling: {max_new_tokens: 28}
  after_cut_off: continue
  experiments:
    temperature: {models: [smollm2-135m], temperatures: [0]}
    base: {smollm2-135m: smollm2-135m-base}
    texts:
      models: [smollm2-135m]
      corpora: [{source: embedded-posts, text_column: tweet, properties: [toxicity, positivity], per_property: 2, sample: 20}]
    wording:
      models: [smollm2-135m]
      instructions: {rephrase: [Reword this text.], inspiration: [], continue: []}
    freedom: {models: [smollm2-135m], clauses: [Change it very slightly., Change it drastically.]}
    mixed: [[smollm2-135m, smollm2-135m-base]]
  embedding_model: minilm
  bayes: {chains: 2, draws: 200, tune: 200, target_accept: 0.8}

delegate:
  models: [smollm2-135m]
  environments: embedded-environments
  # A 135M model seldom names its files, and copies any distractor into its answer.
  protocol: {round_trips: 2, distractors: false, accept_unnamed_file: true}
  sampling: {temperature: 0.3, max_new_tokens: 96}
  generated: {domains: [spreadsheet, foodmenu], per_domain: 1}
  harness: {turns: 1, turn_tokens: 32}
  conditions:
    tools: {ablation: tools, protocol: {editor: edit-tools, round_trips: 1, per_domain: 1}}
    generated: {ablation: size, against: null, protocol: {round_trips: 1}, generated: {}}
  judge: {model: smollm2-135m, per_stratum: 1, sampling: {temperature: 0, max_new_tokens: 4}}
  without_sandbox: skip

arithmetic:
  use: [reversed, random-thousands, pythia, scratchpad-d, multiplication, comparison, sorting]
  seeds: [0]
  data: {train: 50000, validation: 0, test: 300, special: 50, disjoint: true}
  model: {layers: 2, heads: 4, width: 48, dropout: 0.0}
  training: {steps: 600, batch_size: 128, learning_rate: 3.0e-3, loss_on: answer}
  evaluation: {every: 100}
  arms:
    reversed: {data: {information: 5000}}
    random-thousands: {training: {steps: 300}}
    pythia:
      pretrained: pythia-70m
      data: {train: 64, test: 16}
      training: {steps: 4, batch_size: 8, warmup_steps: 1}
    scratchpad-d: &brief
      training: {steps: 100, batch_size: 32}
      evaluation: {early_until: 0, every: 50, new_tokens: null}
    multiplication: {<<: *brief, task: {digits: 6}}
    comparison: {<<: *brief, data: {validation: 0, test: 300}}
    sorting: {<<: *brief, data: {validation: 0, test: 300}}
  gsm:
    models: [smollm2-135m]
    first: 4
    clauses: [0, 3]
    sampling: {max_new_tokens: 64}
