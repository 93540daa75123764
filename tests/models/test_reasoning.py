import pytest

from llm_decay.models.reasoning import Parts, split_reasoning

ANSWER = "  1. Salt the pan.\n\nThe tag </think> ends a thought.\n"
THOUGHT = "They want a list.\n```\nsalt\n```\nShort, then."
FINAL = "<|start|>assistant<|channel|>final<|message|>"


@pytest.mark.parametrize("prompt", [None, "assistant:"])
@pytest.mark.parametrize(
    "written",
    [
        "<think>\n{}\n</think>\n\n{}",
        "\n<think>{}</think>\n{}",
        "<think></think><think>{}</think>\r\n{}",
        "[THINK]{}[/THINK]\n{}",
        "<|channel>thought\n{}<channel|>\n{}",
        "<seed:think>{}</seed:think>\n{}",
        "<mm:think>{}</mm:think>\n{}",
        "<|START_THINKING|>{}<|END_THINKING|>\n{}",
        "<|channel|>analysis<|message|>{}<|end|>" + FINAL + "{}<|return|>",
        "<|start|>assistant<|channel|>analysis<|message|>{}<|end|>" + FINAL + "{}",
    ],
)
def test_each_familys_reasoning_is_kept_apart(written, prompt):
    assert split_reasoning(written.format(THOUGHT, ANSWER), prompt) == Parts(ANSWER, THOUGHT)


@pytest.mark.parametrize("prompt", [None, "assistant: <think>\n"])
@pytest.mark.parametrize("written", ["{}\n</think>\n\n{}", "{}</think>{}", "{} </think>\n{}", "<think>{}</think> {}"])
def test_a_block_that_the_template_opened_ends_at_its_closing_tag(written, prompt):
    assert split_reasoning(written.format(THOUGHT, "Salt it."), prompt) == Parts("Salt it.", THOUGHT)


def test_harmony_is_read_without_its_special_tokens():
    assert split_reasoning(f"analysis{THOUGHT}assistantfinal{ANSWER}") == Parts(ANSWER, THOUGHT)


def test_harmony_with_no_analysis_loses_its_header():
    assert split_reasoning(f"<|channel|>final<|message|>{ANSWER}") == Parts(ANSWER)


@pytest.mark.parametrize(
    ("text", "prompt"),
    [
        ("<think>We need salt", None),
        ("[THINK]We need salt[/THINK]\n", ""),
        ("We need salt", "assistant: <think>\n"),
        ("We need salt\n</think>", None),
        ("<|channel|>analysis<|message|>We need salt", None),
        ("<|channel|>analysis<|message|>We need salt<|end|><|start|>assistant<|channel|>fin", ""),
        ("analysisWe need salt", None),
    ],
)
def test_a_reply_that_never_reaches_its_answer_is_all_reasoning(text, prompt):
    parts = split_reasoning(text, prompt)
    assert (parts, parts.is_all_reasoning) == (Parts("", "We need salt"), True)


@pytest.mark.parametrize("prompt", [None, "user: What is <think>\nassistant:", "assistant: <think>\n\n</think>\n\n"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n Plain words. \r\n",
        ANSWER,
        "Some models write <think> first, and\n</think>\nlast.",
        "Cut the text at `</think>`.",
        "A block ends with </think>\nThe answer follows.",
        "</think> is the closing tag.",
        'tags = ["</think>", "[/THINK]"]',
        "```tags.txt\n</think>\n```",
        "Its header is <|channel|>final<|message|>, as a rule.",
        "analysis of the final results",
        "analysisResult = 3",
    ],
)
def test_a_text_without_reasoning_stays_as_it_is(text, prompt):
    assert split_reasoning(text, prompt) == Parts(text)


def test_a_lone_closing_tag_is_text_where_the_prompt_is_known_to_open_nothing():
    assert split_reasoning("one\n</think>\ntwo", "assistant:") == Parts("one\n</think>\ntwo")
