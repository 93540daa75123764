import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from driving import variables
from llm_decay.cli import main


def score(name, content, *options):
    Path(name).write_bytes(content.encode())
    return CliRunner().invoke(main, ["score", name, "--metrics=length", *options])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\n1,NA\n2,\n3, a \n4,"b\nc"\n5,text\n'),
        ("a.csv", '\ufeffID; Text\r\n1;NA\r\n;\r\n2;\r\n3;" a "\r\n\r\n4;"b\r\nc"\r\n5;text\r\n'),
        ("a.csv", 'id, text\n1, NA\n2, \n3, " a "\n4, "b\nc"\n5, text\n'),
        ("a.csv", 'text\nNA\n""\n a \n"b\nc"\n\ntext\n'),
        ("a.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in ["NA", None, " a ", "b\nc", "text"])),
    ],
)
def test_each_text_has_its_row_and_every_character_counts(name, content):
    assert score(name, content).stdout == 'length\n2\n""\n3\n3\n4\n'


def test_metrics_columns_and_hashtags_are_options():
    printed = score(
        "a.csv", "post\ngood #day\n", "--metrics", " Length,positivity", "--column=post", "--strip-hashtags"
    )
    assert printed.stdout == "length,positivity\n5,0.4404\n"


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("text\na\n", ["--metrics=lenght"], "no metric 'lenght'"),
        ("text\na\n", ["--metrics=,"], "no metric ''"),
        ("body\na\n", [], "no header row that names text"),
        ("text\n", [], "holds no text"),
    ],
)
def test_bad_input_is_named_and_nothing_is_printed(content, options, message):
    result = score("a.csv", content, *options)
    assert (result.exit_code, result.stdout, message in result.stderr) == (1, "", True)


def test_without_torch_length_works_and_toxicity_names_the_extra():
    Path("a.csv").write_text("text\nabc\n")
    program = "import sys; sys.modules['torch'] = None; from llm_decay.cli import main; main()"

    def run(*options):
        command = [sys.executable, "-c", program, "score", "a.csv", *options]
        return subprocess.run(command, env=variables(), capture_output=True, text=True)

    assert run("--metrics=length").stdout == "length\n3\n"
    assert "Install the extra `models`" in run().stderr


def test_accents_saved_apart_from_their_letters_do_not_lengthen_a_text():
    assert score("a.csv", "text\ne\u0301te\u0301\n\u00e9t\u00e9\n").output.split() == ["length", "3", "3"]
