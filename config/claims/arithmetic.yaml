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
      where: {group: main, task: addition, criterion: learned}
      plus: {place: hundreds}
      minus: {place: thousands}
      unit: seed
      direction: positive
      smallest_effect: 250
      floor: {column: learned, where: {group: main, task: addition, criterion: learned, place: thousands}, at: 0.5, reason: The earlier digit is too seldom learned}
      measure: The step at which the later digit is learned, minus that of the earlier.
      figure: digits
      departures:
        - A digit that is never learned counts at the last step, which can only shrink the gap.
      needs: Five seeds of 6,000 steps.

  - id: hundreds-before-tens
    statement: The hundreds digit is learned before the tens.
    source: the abstract or the authors' overview; Figure 1
    rerun:
      <<: *order
      plus: {place: tens}
      minus: {place: hundreds}
      floor: {column: learned, where: {group: main, task: addition, criterion: learned, place: hundreds}, at: 0.5, reason: The earlier digit is too seldom learned}

  - id: tens-before-units
    statement: The tens digit is learned before the units.
    source: the abstract or the authors' overview; Figure 1
    rerun:
      <<: *order
      plus: {place: units}
      minus: {place: tens}
      floor: {column: learned, where: {group: main, task: addition, criterion: learned, place: tens}, at: 0.5, reason: The earlier digit is too seldom learned}
      needs: The paper's model on a GPU, for 400,000 steps and three seeds or more.

  - id: reversed-output-is-slower
    statement: Writing the answer in reverse keeps the same order, and makes the plateaus longer.
    source: the abstract or the authors' overview
    rerun:
      <<: *order
      where: {group: main, task: addition, criterion: learned, place: hundreds}
      plus: {format: reversed}
      minus: {format: plain}
      floor: {column: learned, where: {group: main, task: addition, criterion: learned, place: hundreds, format: plain}, at: 0.5, reason: The plain model too seldom learns the digit}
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
    rerun:
      contrast: paired
      table: arithmetic_phases
      column: log10_deviation
      plus: {range: 800}
      minus: {range: 100}
      unit: seed
      direction: positive
      paper_value: 0.95
      measure: The base-10 log of the first plateau's deviation over the second's.
      figure: error_shapes
      departures:
        - Plateaus are found by a rule, where the authors chose their steps by eye. The rule itself makes the first the wider.
      needs: Five seeds that reach the second plateau, with tests close enough together to catch the first.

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
    rerun:
      contrast: trend
      table: arithmetic_answers
      column: correct
      factor: 100
      where: {status: [ok, empty]}
      x: clauses
      unit: item
      direction: negative
      smallest_effect: 2
      floor: {where: {clauses: first, status: [ok, empty]}, at: 0.1, reason: Too few of the shortest problems are solved}
      measure: The change in accuracy per added clause, in points, over all models.
      figure: word_problems
      departures:
        - The 30 templates are our own, and easier than GSM8K's. The interval is over templates, not models.
        - Replies that hit the cap on length are left out, as longer problems hit it more often.
      needs: 30 templates, and a model that solves a good share of them with no added clause.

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
    rerun:
      contrast: mean
      table: arithmetic_tracking
      column: correlation
      where: {place: hundreds, given: next digit}
      unit: seed
      direction: positive
      smallest_effect: 0.5
      measure: The correlation, over tests, of the hundreds' accuracy with the model's mutual information for them.
      figure: mutual_information
      departures:
        - Any two curves that rise with training correlate, so this is a weak test.
      needs: Five seeds that learn the hundreds.

  - id: high-digits-scaffold-low-ones
    statement: With the thousands digit made random, the lower digits are not learned.
    source: the abstract or the authors' overview
    rerun:
      contrast: paired
      table: arithmetic_final
      column: loss
      where: {test: test, measure: hundreds}
      plus: {arm: random-thousands}
      minus: {arm: reversed}
      unit: seed
      direction: positive
      smallest_effect: 0.25
      floor:
        table: arithmetic_learned
        column: learned
        where: {arm: reversed, place: hundreds, criterion: started}
        at: 0.5
        reason: The untouched model too seldom starts on the hundreds
      measure: The last teacher-forced loss of the hundreds, in nats, with random thousands minus without.
      figure: ablation
      needs: Five seeds with and without it, for 6,000 steps.

  - id: multiplication-from-both-ends
    statement: In multiplication, learning spreads down from the leading digit, and the units come early as well.
    source: the abstract or the authors' overview
    rerun: &product
      <<: *order
      where: {task: multiplication, criterion: learned}
      plus: {place: middle}
      minus: {place: leading}
      smallest_effect: 100
      floor: {column: learned, where: {task: multiplication, criterion: learned, place: leading}, at: 0.5, reason: The leading digit is too seldom learned}
      measure: The step at which a product's middle digit is learned, minus that of its leading digit.
      figure: multiplication
      departures:
        - A digit that is never learned counts at the last step. At the cpu scale the long factor has up to 20 digits, not 40.
      needs: Five seeds of 3,000 steps.

  - id: multiplication-units-early
    statement: The units of a product are learned before the digits in its middle.
    source: the abstract or the authors' overview
    rerun:
      <<: *product
      minus: {place: units}
      floor: {column: learned, where: {task: multiplication, criterion: learned, place: [units, middle]}, at: 0, reason: Both digits are too seldom learned}
      measure: The step at which a product's middle digit is learned, minus that of its units.

  - id: comparison-skills-compete
    statement: In comparison, one subskill can get worse for a time as another appears.
    source: the abstract or the authors' overview
    rerun:
      contrast: mean
      table: arithmetic_setbacks
      column: rise
      offset: -0.1
      unit: seed
      direction: positive
      smallest_effect: 0.05
      measure: The largest rise in a contrast set's error above its lowest so far, minus 0.1 for the noise of sampling.
      figure: comparison
      departures:
        - This shows a setback, and not that another subskill caused it.
      needs: Contrast sets of 500 or more, tested every 25 steps, over five seeds.

  - id: sorting-learns-length-first
    statement: In sorting, a number's length is learned first, which misleads the model on lists where length and digits conflict.
    source: the abstract or the authors' overview
    rerun:
      <<: *order
      table: arithmetic_reached
      where: {group: main, level: 90}
      plus: {skill: [digit 1, digit 2, digit 3]}
      minus: {skill: length}
      smallest_effect: 100
      floor: {column: learned, where: {group: main, level: 90, skill: length}, at: 0.5, reason: Length is too seldom learned}
      measure: The mean step at which digits 1 to 3 reach 90%, minus that of length.
      figure: subskills
      departures:
        - A subskill that never gets there counts at the last step.
      needs: Five seeds, tested every 50 steps or closer.

  - id: sorting-misled-by-digits
    statement: Early on, a long number with a small digit is put first more often than chance would have it.
    source: the authors' overview and saved plots
    rerun:
      contrast: mean
      table: arithmetic_peaks
      column: error
      where: {arm: sorting}
      offset: -0.25
      unit: seed
      direction: positive
      paper_value: 0.32
      measure: The peak share of misled lists, averaged over the three shifted sets, minus the 0.25 of a random pick.
      figure: shift
      departures:
        - A peak over tests is a little too high, by the noise of each test.
      needs: Five seeds, tested every 50 steps or closer.

  - id: sorting-mixes-digits
    statement: Conflicting digits make the model write numbers that were not in its input.
    source: the abstract or the authors' overview
    rerun:
      contrast: paired
      table: arithmetic_mixing_rates
      column: rate
      where: {measure: mixing}
      plus: {test: "conflicting, 1 and 3 shared"}
      minus: {test: "agreeing, 1 and 3 shared"}
      unit: seed
      direction: positive
      smallest_effect: 0.02
      floor:
        table: arithmetic_reached
        column: learned
        where: {group: main, level: 90, skill: digit 2}
        at: 0.5
        reason: The model too seldom sorts by the second digit
      measure: The share of lists with a swapped or repeated tail over the last ten tests, conflicting minus agreeing.
      figure: mixing
      needs: Five seeds that sort by the second digit.

  - id: scale-does-not-fix-the-order
    statement: Larger models, pre-training and other position encodings do not restore the school order.
    source: the abstract or the authors' overview
    untested:
      why: The 20M and 100M models and Pythia-1B are beyond a CPU.
      needs: The paper scale's arms of those names, on a GPU.

  - id: positions-do-not-fix-the-order
    statement: With RoPE or T5's relative positions, the hundreds still come before the units.
    source: the abstract or the authors' overview
    rerun:
      <<: *order
      where: {arm: [rope, t5], criterion: started}
      plus: {place: units}
      minus: {place: hundreds}
      floor: {column: learned, where: {arm: [rope, t5], criterion: started, place: [hundreds, units]}, at: 0, reason: Both digits are too seldom started}
      measure: The step at which the units are started, minus that of the hundreds.
      figure: controls
      needs: Five seeds of each, for 2,000 steps.

  - id: scratchpads-converge-faster
    statement: A scratchpad makes addition converge much faster.
    source: the authors' overview and saved logs
    rerun:
      contrast: mean
      table: arithmetic_scratchpads
      column: gain
      where: {arm: scratchpad-d-a}
      unit: seed
      direction: positive
      smallest_effect: 0.1
      measure: The share of right sums with the D+A scratchpad minus that without, after equal steps.
      figure: controls
      departures:
        - A step with a scratchpad has about four times the tokens.
      needs: Five seeds with and without one, for 1,200 steps or more.
