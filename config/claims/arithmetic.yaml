study: arithmetic
title: Shattered Compositionality
authors: Zhao, Sharma, Uppaal and Zhong
arxiv: "2601.22510"
departures:
  recalculation:
    - We did not have the paper's body. Claims are from its abstract and the authors' overview, and numbers from their released result files.
  rerun:
    - Below the paper scale, the model is far smaller, has no dropout, and learns from the answer's tokens alone.
    - A digit is learned at the first test where its teacher-forced loss is below half of its entropy, which is the loss of a guess.
    - A digit is started at the first of two tests in a row where that loss is 0.05 nats or more below its entropy.

claims:
  - id: thousands-before-hundreds
    statement: In addition, the thousands digit is learned before the hundreds, against the order taught in school.
    source: the abstract or the authors' overview; Figure 1
    rerun: &order
      contrast: paired
      table: arithmetic_learned
      column: step
      plus: {place: hundreds}
      minus: {place: thousands}
      unit: seed
      direction: positive
      smallest_effect: 250
      floor: {column: learned, where: {place: thousands}, at: 0.5, reason: The earlier digit is too seldom learned}
      measure: The step at which the later digit is learned, minus that of the earlier.
      figure: digits
      departures:
        - A digit that is never learned counts at the last step, which can only shrink the gap.
      needs: Five seeds of 20,000 steps.

  - id: hundreds-before-tens
    statement: The hundreds digit is learned before the tens.
    source: the abstract or the authors' overview; Figure 1
    rerun:
      <<: *order
      plus: {place: tens}
      minus: {place: hundreds}
      floor: {column: learned, where: {place: hundreds}, at: 0.5, reason: The earlier digit is too seldom learned}

  - id: tens-before-units
    statement: The tens digit is learned before the units.
    source: the abstract or the authors' overview; Figure 1
    rerun:
      <<: *order
      plus: {place: units}
      minus: {place: tens}
      floor: {column: learned, where: {place: tens}, at: 0.5, reason: The earlier digit is too seldom learned}
      needs: The paper's model on a GPU, for 400,000 steps and three seeds or more.

  - id: reversed-output-is-slower
    statement: Writing the answer in reverse keeps the same order, and makes the plateaus longer.
    source: the abstract or the authors' overview
    rerun:
      <<: *order
      where: {place: hundreds}
      plus: {format: reversed}
      minus: {format: plain}
      floor: {column: learned, where: {place: hundreds, format: plain}, at: 0.5, reason: The plain model too seldom learns the digit}
      measure: The step at which the hundreds are learned, reversed minus plain.

  - id: order-leading-digits-first
    statement: The hundreds come before the tens whatever the prompt's format, the optimiser and the depth.
    source: ours, as a test of how far Figure 1 carries
    rerun: &crossed
      contrast: paired
      table: arithmetic_learned
      column: step
      where: {group: order, criterion: started}
      plus: {place: tens}
      minus: {place: hundreds}
      unit: seed
      direction: positive
      smallest_effect: 250
      floor: {column: learned, where: {group: order, criterion: started, place: hundreds}, at: 0.5, reason: The hundreds are too seldom started}
      measure: The step at which the tens are started, minus that of the hundreds, over all eight cells.
      figure: order
      departures:
        - A digit that is never started counts at the last step.
        - The model has width 32, ReLU, an output layer of its own and a constant learning rate.
      needs: Five seeds in each of eight cells, for 5,000 steps.

  - id: order-tens-first-as-in-the-paper
    statement: With the paper's prompt and optimiser, and more than one layer, the tens come before the units.
    source: the abstract or the authors' overview; Figure 1
    rerun:
      <<: *crossed
      where: {arm: raw-adamw-2, criterion: started}
      plus: {place: units}
      minus: {place: tens}
      floor: {column: learned, where: {arm: raw-adamw-2, criterion: started, place: [tens, units]}, at: 0, reason: Both digits are too seldom started}
      measure: The step at which the units are started, minus that of the tens.
      needs: Five seeds, trained until one of the two digits leaves chance.

  - id: order-tens-first-everywhere
    statement: The tens are learned before the units whatever the prompt's format, the optimiser and the depth.
    source: ours, as a test of how far Figure 1 carries
    rerun: &race
      contrast: mean
      table: arithmetic_order
      column: tens_lead
      where: {criterion: learned}
      unit: seed
      direction: positive
      smallest_effect: 0.2
      measure: The share of runs that learn the tens first, minus the share that learn the units first.
      figure: order
      departures:
        - A run that learns neither digit stays in the count, for neither side.
        - The model has width 32, ReLU, an output layer of its own and a constant learning rate.
      needs: Five seeds in each of eight cells, for 5,000 steps.

  - id: order-padding-brings-units-first
    statement: Operands padded to three digits make it likelier that the units are learned before the tens.
    source: ours, from pilots of one seed each
    rerun: &factor
      <<: *race
      contrast: paired
      column: units_first
      plus: {prompt: padded}
      minus: {prompt: raw}
      measure: The share of runs that learn the units first, padded minus raw.

  - id: order-muon-brings-units-first
    statement: Muon in place of AdamW makes it likelier that the units are learned before the tens.
    source: ours, from pilots of one seed each
    rerun:
      <<: *factor
      plus: {optimiser: muon}
      minus: {optimiser: adamw}
      measure: The share of runs that learn the units first, Muon minus AdamW.

  - id: order-one-layer-brings-units-first
    statement: One layer in place of two makes it likelier that the units are learned before the tens.
    source: ours, from pilots of one seed each
    rerun:
      <<: *factor
      plus: {layers: 1}
      minus: {layers: 2}
      measure: The share of runs that learn the units first, one layer minus two.

  - id: accuracy-comes-in-tenfold-steps
    statement: Learning stalls on plateaus, one digit apart; with only the units left to guess, a tenth of the sums are right.
    source: the authors' overview and saved logs
    recalculation:
      contrast: number
      table: arithmetic_logs
      where: {log: run A, step: {above: 53000, below: 377000}}
      aggregate: mean
      measure: Exact match in per cent, at the two ends of the last plateau of the longer saved run.
      paper_value: 10
      tolerance: 0.6
      departures:
        - The paper's value is what guessing one digit implies. The tolerance is two sampling errors of its test set.

  - id: errors-shrink-tenfold
    statement: Errors are roughly normal, and their spread shrinks about tenfold as each digit is learned.
    source: the authors' saved fits
    recalculation:
      contrast: number
      table: arithmetic_printed
      where: {table: release_addition_error_normal_fit, metric: sigma}
      plus: {condition: phase 1}
      divided_by: {condition: phase 2}
      measure: The fitted deviation in the second phase over that in the third.
      paper_value: 10
      tolerance: 2
      departures:
        - The paper's value is what one digit implies. Each fit is to a histogram cut to its own range.
    untested:
      why: A rerun keeps errors per digit and no histogram.
      needs: The predictions at each test, over two plateaus or more.

  - id: added-clauses-lower-accuracy
    statement: Language models get worse at word problems as clauses are added.
    source: the authors' overview, and the released Extended-GSM results
    recalculation: &clauses
      contrast: trend
      table: arithmetic_models
      where: {reported: true}
      x: clauses
      unit: model
      direction: negative
      smallest_effect: 2 # one question in 50
      measure: Each of the ten models' change in accuracy per added clause, in points.
      figure: clauses
      departures:
        - All models answered the same 50 problems, so the interval holds for those problems only.
    untested:
      why: The authors grant no licence for their templates, and we have not written our own.
      needs: 30 problem templates with up to six added clauses.

  - id: added-clauses-all-models-run
    statement: The decline remains with the two models that the authors ran and did not report.
    source: the released Extended-GSM results
    recalculation: {<<: *clauses, where: {}, measure: "Each of the twelve models' change in accuracy per added clause, in points."}

  - id: six-clauses-against-one
    statement: With six added clauses, accuracy is far below that with one.
    source: the released Extended-GSM results
    recalculation:
      contrast: paired
      table: arithmetic_models
      where: {reported: true}
      plus: {clauses: 6}
      minus: {clauses: 1}
      unit: model
      direction: negative
      smallest_effect: 10
      measure: Accuracy with six clauses minus that with one, in points.
      figure: clauses

  - id: information-tracks-learning
    statement: A digit's accuracy moves together with the mutual information that the model finds between it and the operands.
    source: the abstract or the authors' overview
    untested:
      why: No rerun measures mutual information.
      needs: A million fresh sums through the model at each test.

  - id: high-digits-scaffold-low-ones
    statement: With the thousands digit made random, the lower digits are not learned.
    source: the abstract or the authors' overview
    untested:
      why: No rerun has the randomised digit.
      needs: Five seeds with and without it, for 20,000 steps.

  - id: multiplication-from-both-ends
    statement: In multiplication, learning spreads down from the leading digit, and the units come early as well.
    source: the abstract or the authors' overview
    untested:
      why: Only addition is implemented.
      needs: The paper's model for 10,000 steps on multiplication.

  - id: comparison-skills-compete
    statement: In comparison, one subskill can get worse for a time as another appears.
    source: the abstract or the authors' overview
    untested:
      why: Only addition is implemented.
      needs: Contrast sets tested every 25 steps, over five seeds.

  - id: sorting-learns-length-first
    statement: In sorting, a number's length is learned first, which misleads the model on lists where length and digits conflict.
    source: the abstract or the authors' overview
    untested:
      why: Only addition is implemented.
      needs: The sorting task and its shifted test sets, tested every 10 steps.

  - id: sorting-mixes-digits
    statement: Conflicting digits make the model write numbers that were not in its input.
    source: the abstract or the authors' overview
    untested:
      why: Only addition is implemented.
      needs: The sorting task, with conflicting and agreeing test sets.

  - id: scale-does-not-fix-the-order
    statement: Larger models, pre-training and other position encodings do not restore the school order.
    source: the abstract or the authors' overview
    untested:
      why: No rerun has these controls.
      needs: 20M and 100M models and Pythia-1B, on a GPU.

  - id: scratchpads-converge-faster
    statement: A scratchpad makes addition converge much faster.
    source: the authors' overview and saved logs
    untested:
      why: The saved logs are one run each, which allows no interval, and no rerun has a scratchpad.
      needs: Five seeds with and without one.
