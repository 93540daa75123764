"""Training examples: token ids, and which of them the loss covers."""

from collections.abc import Iterable
from dataclasses import dataclass

from llm_decay.core.errors import UserError
from llm_decay.models.prompts import Prompter
from llm_decay.models.reasoning import ends_with_block, split_reasoning


@dataclass(frozen=True)
class Example:
    ids: list[int]
    # By position, never by token: the end token often doubles as padding, and must still be learned.
    learned: list[bool]

    @property
    def targets(self) -> int:
        """Nothing predicts the first token."""
        return sum(self.learned[1:])


def document(ids: list[int], end_token: int) -> Example:
    """Continual pre-training: every token counts, and an end token follows the text."""
    return Example([*ids, end_token], [True] * (len(ids) + 1))


def exchange(prompter: Prompter, instruction: str, answer: str) -> Example:
    """Instruction tuning: only the answer and the end of its turn count. Any block of reasoning is empty and closed."""
    asked = [{"role": "user", "content": instruction}]
    prompt, end = prompter.render(asked), prompter.tokenizer.eos_token
    if not prompter.chat:
        ending = answer + end
    elif prompter.before_answer or ends_with_block(prompt):
        ending = split_reasoning(answer, "").answer + (prompter.after_answer or end)
    else:
        whole = prompter.render([*asked, {"role": "assistant", "content": answer}], open_reply=False)
        if not whole.startswith(prompt):
            raise UserError("This model's chat template opens a reply in two ways, so the answer cannot be told apart.")
        # What follows the end of the turn is never generated.
        ending = whole.removeprefix(prompt).rstrip() + ("" if prompter.after_answer else end)
    # The prompt is encoded alone, as it will be when the model is asked.
    gap, rest = prompter.tokenizer([prompter.before_answer, ending], add_special_tokens=False)["input_ids"]
    first = prompter.encode(prompt) + gap
    return Example(first + rest, [False] * len(first) + [True] * len(rest))


def fit(examples: Iterable[Example], max_length: int, packing: bool) -> list[Example]:
    """Cut each example to `max_length` or, with packing, join them all and cut that into blocks."""
    if packing:
        ids: list[int] = []
        learned: list[bool] = []
        for example in examples:
            ids += example.ids
            learned += example.learned
        starts = range(0, len(ids), max_length)
        examples = [Example(ids[at : at + max_length], learned[at : at + max_length]) for at in starts]
    cut = (Example(example.ids[:max_length], example.learned[:max_length]) for example in examples)
    return [example for example in cut if example.targets]
