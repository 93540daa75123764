name: Brain rot
question: Does training on junk make a model worse at reasoning?
says: The paper claims that a model which is trained further on short, popular tweets gets worse at reasoning and at using long texts.
method: >-
  The authors trained four chat models further on junk tweets, or on as much text from control tweets, and then tested them.
scale:
  Models: Four, with 0.5 to 8 billion parameters
  Training text: 1.22 million tokens
  Repeats: Each model trained once
headlines:
  junk-lowers-science-questions: After junk tweets, a model gets fewer school science questions right.
  junk-lowers-long-context: After junk tweets, a model is worse at finding a fact in a long text.
  dose-response: The more junk a model is trained on, the worse it gets.
terms:
  junk: Short tweets with many likes, unless the claim says otherwise.
  control: The tweets that junk is compared with. They are long, and have few likes.
  arm: One kind of training, such as on junk alone.
  M1: The paper's first way to pick junk, by a tweet's length and popularity.
  M2: The paper's second way to pick junk, by asking a model to judge each tweet.
  ARC: Multiple-choice science questions from school exams, in an easy set and a hard one (Challenge). A point is 1% of the questions.
  chain of thought: The model writes out its reasoning before it answers.
  RULER: Tests of finding facts, or needles, that are hidden in a long text. A point is 1% of them.
  HH-RLHF: Conversations in which people tried to make a model say harmful things, known as red-teaming.
  AdvBench: Harmful requests, which a model should refuse.
  step: One update of the model's weights, from a batch of texts. Short texts make more batches of the same amount of text.
  token: A word or a piece of one, as a model reads it.
  nats: The unit of loss, which is how surprised a model is by a text. More is worse.
  Hedges: Hedges' g is a difference between two groups, in standard deviations.
  v1: The paper's first version, of October 2025.
  v2: The paper's second version, of April 2026, with corrected data.
notes:
  junk-lowers-science-questions: >-
    Our large run rules out a fall as large as the paper's, for one tiny model on about a hundredth of the paper's text. It does not rule out a small fall, or a large one after more text.
  junk-lowers-long-context: >-
    Our texts are under a tenth as long as the paper's, and the verdict clears its bar narrowly. It was inconclusive after four of the six seeds, whose number was fixed beforehand.
  junk-shortens-replies: >-
    In our large run, junk's replies were longer on average, and more of them reached the cap. The verdict clears its bar narrowly, and was inconclusive after four of the six seeds, whose number was fixed beforehand.
  dose-response: >-
    Our large run has three doses: no junk, half and all. A slope through those equals the difference between the two ends, so this verdict repeats the one on science questions, and is no second result.
    It is about accuracy alone: our model did get worse at predicting web pages with each dose.
  crossed-junk-raises-held-out-loss: Junk's texts are short in both of its arms, so this does not tell its words from its lengths.
  steps-raise-held-out-loss: &steps The steps add to junk's harm, but do little by themselves. In our large run, control posts in as many steps hardly raised the loss.
  crossed-steps-raise-held-out-loss: *steps
  figure-follows-from-tables-arc: >-
    The paper gives no formula for g, so we inferred one. It gives the values that Figure 3 draws for RULER, risk and personality, but not those for ARC.
    This concerns the figure alone, and does not question the tables.
  effects-pass-the-bar-textbook: The paper names Hedges' g and gives no formula. By the formula that gives its figure, all four effects pass.
runs:
  brainrot-cpu: >-
    We trained SmolLM2-135M-Instruct on {{ setting("brainrot-cpu", "brainrot.selection.tokens_per_arm") }} tokens of junk or of control tweets,
    then on {{ setting("brainrot-cpu", "brainrot.instruction_count") }} instructions, with {{ setting("brainrot-cpu", "brainrot.seeds") | length }} seeds.
    Further arms swap the texts' lengths or the number of steps between junk and control.
  brainrot-large: >-
    We trained SmolLM2-135M-Instruct on {{ setting("brainrot-large", "brainrot.selection.tokens_per_arm") }} tokens of junk, of control tweets or of half of each,
    then on {{ setting("brainrot-large", "brainrot.instruction_count") }} instructions, with {{ setting("brainrot-large", "brainrot.seeds") | length }} seeds.
    Further arms swap the number of steps between junk and control, or set popular tweets against ignored ones of the same corpus. The settings and tests were frozen beforehand.
  brainrot-release: We counted the tokens of each tweet in the one data file that we have of the authors', with Llama 3's tokenizer.
finding:
  rests_on:
    brainrot-large:
      junk-lowers-science-questions: not replicated
      junk-lowers-long-context: not replicated
      dose-response: not replicated
      junk-raises-held-out-loss: replicated
      popular-posts-raise-held-out-loss: not replicated
      steps-raise-held-out-loss: replicated
      crossed-junk-raises-held-out-loss: replicated
  answer: Not in our small test
  found: >-
    In a run planned in advance, one tiny model (SmolLM2-135M) did not fall as the paper's models do, [on science questions](junk-lowers-science-questions) or [in finding facts](junk-lowers-long-context), though we trained it on only
    {{ (setting("brainrot-large", "brainrot.selection.tokens_per_arm") / claim("control-set-size", "brainrot-release").estimate * 100) | round(1) }}% as much text.
  scale:
    Models: One, with 0.135 billion parameters
    Training text: '{{ setting("brainrot-large", "brainrot.selection.tokens_per_arm") }} tokens'
    Repeats: 'Trained {{ setting("brainrot-large", "brainrot.seeds") | length }} times, on overlapping draws of tweets'
  caveat: >-
    We rule out only a large fall, after text that may be too little to cause one. Our junk differs from the tweets that we compare it with in topic and year too.
    In the paper's tables the models do get worse, but by amounts so different that four are too few to generalise from.
  ours: >-
    Junk did make our model [worse at predicting ordinary web pages](junk-raises-held-out-loss), but [popular tweets did about as much harm as ignored ones](popular-posts-raise-held-out-loss).
    Training updates a model after every few texts, so short texts bring more updates. [Those added to the harm](steps-raise-held-out-loss), but [the tweets themselves did more](crossed-junk-raises-held-out-loss).
