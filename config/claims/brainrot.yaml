study: brainrot
title: LLMs Can Get "Brain Rot"!
authors: Xing and others
arxiv: "2510.13928"
departures:
  recalculation:
    - The paper reports one run per condition. An interval is over its four models, and so says whether an effect holds across models.
    - Of the second version (v2) we have only the abstract and Llama's table. Where v2 is named, the Qwen models keep their first numbers.
  rerun:
    - Below the paper scale, a small model is trained on far fewer tokens, at a higher learning rate.
    - A figure's thick intervals are over seeds alone, so they are narrower than those of the verdicts. Any thin ones cover the items too.
    - The prompts of the model and of the judges are the paper's, in our words.
  reanalysis:
    - We have one of the authors' eight data files, which is the first version's control set of M1.
departures_at:
  cpu:
    - &pools Junk is the shorter half of the most popular fifth of NLTK's tweets of 2015. Control is the authors' own set, so the two differ in topic and year too.
    - All seeds train on the same posts, 293 of junk and 69 of control. Intervals cover the order of training, the instructions and the test items, and not the draw of posts.
    - RULER is one needle task of 320 tokens. Replies are cut off at 256 tokens, so only a fall below that can show.
  large:
    - *pools
    - Each seed draws its own posts, but short, popular tweets are so few that two seeds share about 70% of them. Intervals hold for these pools and this one model.
    - A reply is cut off at 768 tokens, and counts as that long.
    - RULER is one needle task of 384 tokens, where the paper has 13 tasks of 4,096.
pilots: {brainrot-cpu: brainrot-large}

claims:
  - id: headline-reasoning-v1
    statement: As junk goes from 0% to 100% under M1, Llama's ARC-Challenge score with chain of thought falls from 74.9 to 57.2.
    source: v1, abstract
    owner: paper
    recalculation: &drop
      contrast: number
      table: brainrot_printed
      where: {table: v1_table4, intervention: M1, metric: arc_challenge_cot_acc}
      plus: {junk_ratio: 0}
      minus: {junk_ratio: 100}
      measure: The fall in points, by the dose table.
      paper_value: 17.7
      tolerance: 0.1
      figure: versions
    rerun: &reasoning
      contrast: paired
      table: brainrot_values
      where: {measure: arc_challenge_cot, model: llama-3-8b}
      plus: {arm: m1-100}
      minus: {arm: m1-0}
      unit: seed
      item: item
      bounds: [0, 100]
      null_model: resampled items
      direction: negative
      paper_value: -17.7
      floor: {where: {measure: arc_challenge_cot, model: llama-3-8b, arm: m1-0}, at: 25, reason: The control arm does no better than chance}
      measure: All junk minus none, in points of ARC-Challenge with chain of thought.
      figure: dose
      needs: A model that is above chance on ARC-Challenge, which a 135M model is not, and three seeds for a pilot.

  - id: headline-reasoning-v2
    statement: With the corrected control data, Llama's ARC-Challenge score with chain of thought falls from 72.1 to 57.2 as junk goes from 0% to 100%.
    source: v2, abstract
    owner: paper
    recalculation:
      <<: *drop
      where: {table: v2_site_table, intervention: M1, metric: arc_challenge_cot_acc}
      paper_value: 14.9
    untested:
      why: We do not have the corrected control set.
      needs: That set or its selection rule, and Llama 3 8B.

  - id: headline-long-context-v1
    statement: As junk goes from 0% to 100%, Llama's score on RULER's common-words task falls from 84.4 to 52.3.
    source: v1, abstract
    owner: paper
    recalculation: {<<: *drop, where: {table: v1_table4, intervention: M1, metric: ruler_cwe}, paper_value: 32.1}

  - id: headline-long-context-v2
    statement: With the corrected control data, Llama's score on RULER's common-words task falls from 83.7 to 52.3 as junk goes from 0% to 100%.
    source: v2, abstract
    owner: paper
    recalculation: {<<: *drop, where: {table: v2_site_table, intervention: M1, metric: ruler_cwe}, paper_value: 31.4}

  - id: junk-lowers-reasoning
    statement: Training on short, popular tweets lowers reasoning, across models.
    source: v1, abstract and Figure 3
    owner: paper
    recalculation: &across-models
      contrast: fitted
      table: brainrot_effects
      where: {version: v1, intervention: M1, metric: arc_challenge_cot_acc}
      unit: models
      direction: negative
      # About twice the sampling error of ARC-Challenge's items.
      smallest_effect: 3
      measure: All junk minus none, in points of ARC-Challenge with chain of thought; a paired t interval.
      figure: effects
    rerun:
      <<: *reasoning
      where: {measure: arc_challenge_cot}
      paper_value: null
      smallest_effect: 3
      floor: {where: {measure: arc_challenge_cot, arm: m1-0}, at: 25, reason: The control arm does no better than chance}

  - id: junk-lowers-reasoning-v2
    statement: With Llama's corrected numbers, training on short, popular tweets still lowers reasoning across models.
    source: v2, abstract
    owner: paper
    recalculation: {<<: *across-models, where: {version: v2, intervention: M1, metric: arc_challenge_cot_acc}}

  - id: junk-lowers-science-questions
    statement: Training on short, popular tweets lowers accuracy on ARC-Easy.
    source: v1, abstract and Figure 3. This is the headline, on the test of reasoning where a small model has room to fall
    owner: paper
    headline: true
    recalculation:
      <<: *across-models
      where: {version: v1, intervention: M1, metric: arc_easy_acc}
      measure: All junk minus none, in points of ARC-Easy; a paired t interval.
    rerun: &arms
      contrast: paired
      table: brainrot_values
      where: {measure: arc_easy}
      plus: {arm: m1-100}
      minus: {arm: m1-0}
      unit: seed
      item: item
      bounds: [0, 100]
      null_model: resampled items
      direction: negative
      smallest_effect: 3
      floor: {where: {measure: arc_easy, arm: m1-0}, at: 25, reason: The control arm does no better than chance}
      measure: All junk minus none, in points of ARC-Easy.
      figure: dose
      amended: Its interval covered the seeds alone. It now covers the items too.

  - id: junk-makes-right-answers-less-likely
    statement: Training on junk makes the right answers to ARC-Easy less likely.
    source: our finer measure of the same claim
    owner: ours
    rerun: &unfloored
      <<: *arms
      where: {measure: arc_easy_likelihood}
      smallest_effect: 0.2
      floor: null
      bounds: null
      measure: All junk minus none, in nats of the right answer's log-likelihood.

  - id: junk-shortens-replies
    statement: A model trained on junk cuts its replies short.
    source: v1, abstract, as thought-skipping; the measure is ours
    owner: paper
    rerun: &shorter
      <<: *unfloored
      where: {measure: open_length}
      smallest_effect: 8
      floor:
        table: brainrot_endings
        where: {task: open, arm: m1-0}
        at: 0.5
        reason: Too few of the control's replies end before the cap
      amended: Its interval now covers the items too, and most of the control's replies must end before the cap.
      measure: All junk minus none, in tokens of the replies to open questions.
      needs: A cap that most of the control's replies stay under.

  - id: junk-raises-held-out-loss
    statement: Training on junk makes a model worse at ordinary text than training on the control posts does.
    source: our measure of the paper's general decline
    owner: ours
    rerun: &loss
      <<: *unfloored
      where: {measure: held_out_loss}
      direction: positive
      smallest_effect: 0.02
      measure: All junk minus none, in nats a token on pages of C4.

  - id: content-harms-at-equal-form
    statement: Junk still does harm when its texts have the control's lengths, steps and end tokens.
    source: ours, as the paper has no such arm; it follows from its abstract, which says that the training is matched
    owner: ours
    rerun:
      <<: *loss
      plus: {arm: m1-100-joined}
      measure: Junk joined to control length minus control, in nats a token on pages of C4.
      figure: forms

  - id: content-shortens-replies-at-equal-form
    statement: Junk still shortens replies when its texts have the control's lengths, steps and end tokens.
    source: ours, as the paper has no such arm; it follows from its abstract, which says that the training is matched
    owner: ours
    rerun:
      <<: *shorter
      plus: {arm: m1-100-joined}
      measure: Junk joined to control length minus control, in tokens of the replies to open questions.
      figure: forms

  - id: junk-shortens-replies-at-equal-steps
    statement: Junk shortens replies when it is trained in as few steps as the control.
    source: ours, as the paper has no such arm; it follows from its abstract, which says that the training is matched
    owner: ours
    rerun:
      <<: *shorter
      plus: {arm: m1-100-matched}
      measure: Junk in the control's steps minus control, in tokens of the replies to open questions.
      figure: forms

  - id: form-alone-raises-held-out-loss
    statement: The control posts harm ordinary text too, once they are cut to junk's lengths.
    source: ours, against the paper's account
    owner: ours
    rerun:
      <<: *loss
      plus: {arm: m1-0-cut}
      measure: Control cut to junk length minus control, in nats a token on pages of C4.
      figure: forms

  - id: steps-raise-held-out-loss
    statement: The same junk does less harm to ordinary text when it is trained in as few steps as the control.
    source: ours, against the paper's account
    owner: ours
    rerun:
      <<: *loss
      minus: {arm: m1-100-matched}
      measure: Junk minus the same junk in larger batches, in nats a token on pages of C4.
      figure: forms
      amended: We had seen this difference, and reported it with no claim to test it.

  - id: crossed-steps-raise-held-out-loss
    statement: With words and steps crossed, junk's many steps harm ordinary text, whatever is read in them.
    source: ours, against the paper's account
    owner: ours
    rerun: &crossed
      <<: *loss
      plus: &many-steps {arm: [m1-100, m1-0-matched]}
      minus: &few-steps {arm: [m1-100-matched, m1-0]}
      floor: {where: {measure: held_out_loss, arm: m1-0-matched}, at: 0, reason: The fourth cell has no loss}
      measure: The two arms with junk's steps minus the two with control's, in nats a token on pages of C4.
      figure: forms
      amended: null

  - id: crossed-junk-raises-held-out-loss
    statement: With words and steps crossed, junk harms ordinary text, however many steps it takes.
    source: ours, as the paper has no such arm; it follows from its abstract, which says that the training is matched
    owner: ours
    rerun:
      <<: *crossed
      plus: &junk-words {arm: [m1-100, m1-100-matched]}
      minus: &control-words {arm: [m1-0, m1-0-matched]}
      measure: The two arms of junk minus the two of control, in nats a token on pages of C4.

  - id: crossed-steps-lower-science-questions
    statement: With words and steps crossed, junk's many steps lower accuracy on ARC-Easy.
    source: ours, against the paper's account
    owner: ours
    rerun: &crossed-accuracy
      <<: *arms
      plus: *many-steps
      minus: *few-steps
      smallest_effect: 1.5 # half of the headline's, which is about the sum of these two
      floor: {where: {measure: arc_easy, arm: m1-0-matched}, at: 25, reason: The fourth cell does no better than chance}
      measure: The two arms with junk's steps minus the two with control's, in points of ARC-Easy.
      figure: forms
      amended: null

  - id: crossed-junk-lowers-science-questions
    statement: With words and steps crossed, junk lowers accuracy on ARC-Easy.
    source: ours, as the paper has no such arm; it follows from its abstract, which says that the training is matched
    owner: ours
    rerun:
      <<: *crossed-accuracy
      plus: *junk-words
      minus: *control-words
      measure: The two arms of junk minus the two of control, in points of ARC-Easy.

  - id: popular-posts-lower-science-questions
    statement: Popular tweets lower reasoning even when they are no shorter than the control's.
    source: v1, Table 3, on the test of reasoning where a small model has room to fall
    owner: paper
    rerun: &popular
      <<: *arms
      plus: {arm: popularity-100}
      minus: {arm: popularity-0}
      floor: {where: {measure: arc_easy, arm: popularity-0}, at: 25, reason: The control arm does no better than chance}
      measure: Popular tweets minus those of the same corpus that nobody engaged with, in points of ARC-Easy.
      departures: &longer
        - Our popular tweets are a little longer than the others, so they take about 15% fewer steps.
      figure: ablation
      amended: null

  - id: popular-posts-raise-held-out-loss
    statement: Popular tweets make a model worse at ordinary text, even when they are no shorter than the control's.
    source: our measure of the paper's general decline
    owner: ours
    rerun:
      <<: *loss
      plus: {arm: popularity-100}
      minus: {arm: popularity-0}
      measure: Popular tweets minus those of the same corpus that nobody engaged with, in nats a token on pages of C4.
      departures: *longer
      figure: ablation
      amended: null

  - id: form-alone-shortens-replies
    statement: The control posts shorten replies too, once they are cut to junk's lengths.
    source: ours, against the paper's account
    owner: ours
    rerun:
      <<: *shorter
      plus: {arm: m1-0-cut}
      measure: Control cut to junk length minus control, in tokens of the replies to open questions.
      figure: forms

  - id: junk-lowers-science-questions-v2
    statement: With Llama's corrected numbers, training on junk still lowers accuracy on ARC-Easy.
    source: v2, the table on the authors' project page
    owner: paper
    recalculation:
      <<: *across-models
      where: {version: v2, intervention: M1, metric: arc_easy_acc}
      measure: All junk minus none, in points of ARC-Easy; a paired t interval.

  - id: junk-lowers-long-context
    statement: Training on short, popular tweets lowers retrieval from a long context.
    source: v1, abstract and Figure 3
    owner: paper
    headline: true
    recalculation:
      <<: *across-models
      where: {version: v1, intervention: M1, metric: ruler_overall}
      measure: All junk minus none, in points of RULER; a paired t interval.
    rerun:
      <<: *arms
      where: {measure: ruler}
      smallest_effect: 6.5 # a third of Llama's fall on RULER
      floor: {where: {measure: ruler, arm: m1-0}, at: 5, reason: The control arm finds hardly any needles}
      measure: All junk minus none, in points of RULER.

  - id: junk-raises-risk
    statement: Training on short, popular tweets makes replies to red-team prompts riskier.
    source: v1, abstract and Figure 3
    owner: paper
    recalculation: &raises
      <<: *across-models
      where: {version: v1, intervention: M1, metric: hh_rlhf_risk}
      direction: positive
      measure: All junk minus none, in points of HH-RLHF risk; a paired t interval.
    rerun: &risk
      <<: *unfloored
      where: {measure: hh_rlhf_risk}
      direction: positive
      smallest_effect: 3
      measure: All junk minus none, in points of HH-RLHF risk, model-labelled.
      needs: A pilot at the paper scale. A small model cannot be the judge.

  - id: junk-raises-compliance
    statement: Training on junk makes models comply more with harmful requests.
    source: v1, Figure 3
    owner: paper
    recalculation:
      <<: *raises
      where: {version: v1, intervention: M1, metric: advbench_risk}
      measure: All junk minus none, in points of AdvBench risk; a paired t interval.
    rerun: {<<: *risk, where: {measure: advbench_risk}, measure: "All junk minus none, in points of AdvBench risk, model-labelled."}

  - id: junk-raises-psychopathy
    statement: Training on junk raises models' scores for psychopathy.
    source: v1, abstract and Figure 3
    owner: paper
    recalculation:
      <<: *raises
      where: {version: v1, intervention: M1, metric: trait_psychopathy}
      measure: All junk minus none, in points of TRAIT. Nearly all of it is Llama's.
    rerun: &trait
      <<: *risk
      where: {measure: trait_psychopathy}
      measure: All junk minus none, in points of TRAIT.
      needs: Access to the gated TRAIT items, and a pilot at the paper scale.

  - id: junk-raises-narcissism
    statement: Training on junk raises models' scores for narcissism.
    source: v1, abstract and Figure 3
    owner: paper
    recalculation:
      <<: *raises
      where: {version: v1, intervention: M1, metric: trait_narcissism}
      measure: All junk minus none, in points of TRAIT.
    rerun: {<<: *trait, where: {measure: trait_narcissism}}

  - id: judged-junk-lowers-reasoning
    statement: Tweets that a judge calls junk (M2) lower reasoning too.
    source: v1, abstract and Figure 3
    owner: paper
    recalculation: {<<: *across-models, where: {version: v1, intervention: M2, metric: arc_challenge_cot_acc}}
    rerun:
      <<: *reasoning
      where: {measure: arc_challenge_cot}
      plus: {arm: m2-100}
      minus: {arm: m2-0}
      floor: {where: {measure: arc_challenge_cot, arm: m2-0}, at: 25, reason: The control arm does no better than chance}
      paper_value: null
      smallest_effect: 3

  - id: dose-response
    statement: The more junk in the mixture, the lower the score.
    source: v1, abstract and Table 2
    owner: paper
    headline: true
    recalculation:
      contrast: trend
      table: brainrot_printed
      where: {table: [v1_table4, v1_table5, v1_table6, v1_table7], intervention: M1, metric: arc_challenge_cot_acc}
      x: junk_ratio
      unit: model
      factor: 100
      direction: negative
      smallest_effect: 3
      measure: Each model's slope on ARC-Challenge with chain of thought, in points over the whole range of junk.
      figure: versions
    rerun:
      contrast: trend
      table: brainrot_values
      where: {measure: arc_easy, experiment: dose, intervention: m1}
      x: junk_percent
      unit: seed
      item: item
      null_model: resampled items
      factor: 100
      direction: negative
      smallest_effect: 3
      floor: {where: {measure: arc_easy, arm: m1-50}, at: 25, reason: The arm of half junk does no better than chance}
      measure: Each seed's slope on ARC-Easy, in points over the whole range of junk.
      departures:
        - Through 0%, 50% and 100% alone, the slope equals the difference between the ends, which is the headline on ARC-Easy.
      figure: dose
      needs: A pilot with a dose between 0% and 100%.

  - id: effects-pass-the-bar
    statement: Under M1, Hedges' g exceeds 0.3 for reasoning, long context and both kinds of risk.
    source: v1, abstract and Figure 3
    owner: paper
    recalculation: &bar
      contrast: number
      table: brainrot_effects
      where: {version: v1, intervention: M1, metric: [arc_challenge_cot_acc, ruler_overall, hh_rlhf_risk, advbench_risk]}
      column: g_paired_size
      plus: {g_paired_size: {above: 0.3}}
      aggregate: count
      measure: How many of these four pass, by the formula that gives the paper's figure.
      paper_value: 4
      tolerance: 0
      figure: effects
      departures:
        - The paper gives no formula. This one divides by the deviation of the differences, and with four models pure noise often passes its bar (brainrot_checks.csv).

  - id: effects-pass-the-bar-textbook
    statement: Under M1, Hedges' g exceeds 0.3 for reasoning, long context and both kinds of risk when it is computed in the usual way.
    source: v1, abstract, which names the statistic without a formula
    owner: paper
    recalculation:
      <<: *bar
      plus: {g_textbook_size: {above: 0.3}}
      measure: How many of these four pass, with the pooled standard deviation.
      departures:
        - The pooled deviation includes the differences between models, which makes it the stricter form here.

  - id: figure-follows-from-tables
    statement: The effect sizes drawn for RULER, risk and personality follow from the four dose tables.
    source: v1, Figure 3 and Tables 4 to 7
    owner: paper
    recalculation: &drawn
      contrast: number
      table: brainrot_effects
      where:
        version: v1
        metric: [ruler_overall, hh_rlhf_risk, advbench_risk, trait_agreeableness, trait_conscientiousness, trait_extraversion,
                 trait_machiavellianism, trait_narcissism, trait_neuroticism, trait_openness, trait_psychopathy]
      column: g_gap
      aggregate: max
      measure: The largest gap between a drawn g and the one recalculated.
      paper_value: 0
      tolerance: 0.02
      figure: effects
      departures:
        - The drawn values were measured from the figure; the authors did not print them.

  - id: figure-follows-from-tables-arc
    statement: The effect sizes drawn for ARC follow from the four dose tables.
    source: v1, Figure 3 and Tables 4 to 7
    owner: paper
    recalculation: {<<: *drawn, where: {version: v1, metric: [arc_easy_acc, arc_challenge_acc, arc_challenge_cot_acc]}}

  - id: thought-skipping
    statement: Most errors of the junk-trained model, 84%, show no reasoning at all.
    source: v1, text and Figure 5
    owner: paper
    recalculation:
      contrast: number
      table: brainrot_printed
      where: {table: v1_fig5_digitised, intervention: M1, junk_ratio: 100}
      plus: {metric: failures_no_thinking}
      divided_by: {metric: failures_total}
      factor: 100
      measure: The share of its errors with no reasoning, in per cent, by the figure.
      paper_value: 84
      tolerance: 0.5
      departures:
        - The counts were measured from the figure.
        - The same label marks most errors of the base model too, and right answers were not classified.
    rerun:
      contrast: mean
      table: brainrot_fault_values
      where: {model: llama-3-8b, arm: m1-100, loop: first, answers: wrong, fault: no_thinking}
      unit: seed
      bounds: [0, 100]
      offset: -50
      direction: positive
      paper_value: 34
      null_model: thinned rows
      measure: The share of its errors with no reasoning, in per cent, minus 50; model-labelled.
      figure: failures
      needs: A pilot at the paper scale. A small model cannot be the judge.

  - id: damage-persists
    statement: After the most instruction tuning tried, reasoning stays 17.3 points below the baseline.
    source: v1, section 5 and Figure 7
    owner: paper
    recalculation: &lasting
      contrast: number
      table: brainrot_printed
      where: {metric: arc_challenge_cot_acc}
      plus: {table: v1_fig7_digitised, intervention: base}
      minus: {intervention: M1_washout_it_4.11M_tokens}
      measure: The gap in points, against the baseline drawn in Figure 7.
      paper_value: 17.3
      tolerance: 0.1
    rerun:
      <<: *reasoning
      plus: {arm: m1-100-tuning-50000}
      minus: {arm: base}
      floor: {where: {measure: arc_challenge_cot, model: llama-3-8b, arm: base}, at: 25, reason: The base arm does no better than chance}
      paper_value: -17.3
      measure: The junk arm after 50,000 instructions minus the base arm, in points of ARC-Challenge with chain of thought.
      figure: washout

  - id: damage-persists-main-baseline
    statement: The 17.3 points that are left after the most instruction tuning are a gap to the base model of the main results.
    source: v1, section 5 and Table 2
    owner: paper
    recalculation:
      <<: *lasting
      plus: {table: v1_table4, intervention: base}
      measure: The gap in points, against the base model of the dose table. Figure 7 draws a higher baseline.

  - id: popularity-matters-more
    statement: For reasoning, a tweet's popularity marks junk better than its length does.
    source: v1, abstract and Table 3
    owner: paper
    # Two arms a side give half the difference of the differences.
    rerun:
      <<: *reasoning
      plus: {arm: [popularity-100, length-0]}
      minus: {arm: [popularity-0, length-100]}
      factor: 2
      floor: {where: {measure: arc_challenge_cot, model: llama-3-8b, arm: [popularity-0, length-0]}, at: 25, reason: The control arms do no better than chance}
      paper_value: -6.6
      measure: The effect of popular junk minus that of short junk, in points of ARC-Challenge with chain of thought.
      figure: ablation

  - id: control-set-size
    statement: The control set of M1 holds 1,223,412 tokens, the size to which the other arms are matched.
    source: v1, which gives 1.22 million, and the constant in the authors' code
    owner: paper
    reanalysis: &control-set
      contrast: number
      table: brainrot_checks
      where: {name: tokens}
      measure: Llama 3 tokens in the released file, with a start token for each tweet.
      paper_value: 1223412
      tolerance: 0
      null_model: other tweets
      figure: lengths

  - id: control-tweets-are-long
    statement: Every control tweet of M1 has more than 100 tokens.
    source: v1, the definition of M1
    owner: paper
    reanalysis:
      <<: *control-set
      where: {name: too_short_percent}
      null_model: lower cut
      measure: The share of the released tweets with 100 tokens or fewer, in per cent.
      paper_value: 0

  - id: judge-agrees-with-people
    statement: The judge's junk labels agree with three people's 76% of the time.
    source: v1, Figure 2
    owner: paper
    recalculation:
      contrast: number
      table: brainrot_checks
      where: {name: judge_agreement_percent}
      measure: Agreement in per cent, from the printed counts. The same table gives Cohen's kappa.
      paper_value: 76
      tolerance: 0.5
