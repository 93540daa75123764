# Every rule really runs, on the smallest real models and the embedded data. It gives no verdicts.
smoke: true

brainrot:
  models: [smollm2-135m]
  seeds: [0]
  corpus: embedded-posts
  selection: {tokens_per_arm: 500}
  junk_percents: [0, 100]
  # A handful of steps at the paper's rate would leave the weights almost as they were.
  pretraining: {learning_rate: 1.0e-4, batch_size: 4, epochs: 2}
  instructions: embedded-instructions
  instruction_count: 16
  tuning: {batch_size: 4, epochs: 1}
  questions: {science: embedded-questions}
  needles: {items: 8, haystack_words: 90}
  scoring: {needle_reply_tokens: 12}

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
  protocol: {round_trips: 3, repeats: 2, distractors: false, accept_unnamed_file: true}
  sampling: {temperature: 0.3, max_new_tokens: 128}

arithmetic:
  use: [plain]
