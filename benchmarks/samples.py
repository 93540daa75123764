"""A document of any length in each domain, from the outlines in samples.yaml."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from llm_decay.core.settings import read_yaml

_WORDS = ["alder", "birch", "cedar", "hazel", "larch", "maple", "olive", "rowan", "sumac", "thorn"]


def _word(place: int) -> str:
    return _WORDS[place % 10] + "".join("aeioulmnrt"[int(digit)] for digit in str(place // 10) if place >= 10)


@dataclass(frozen=True)
class Sample:
    file: str
    entry: str
    # What each does, with the patterns to replace and their replacements.
    harmless: dict[str, list[list[str]]]
    head: str = ""
    foot: str = ""
    between: str = ""

    def text(self, places: Iterable[int]) -> str:
        return self.head + self.between.join(map(self._entry, places)) + self.foot

    def _entry(self, place: int) -> str:
        word = _word(place)
        values = {"word": word, "Word": word.title(), "WORD": word.upper(), "n": place + 1}
        values |= {"nn": f"{place % 28 + 1:02}", "nnn": 101 + place * 37 % 890, "nnnn": f"{place % 9000 + 1000}"}
        return re.sub(r"%(word|Word|WORD|n+)%", lambda name: str(values[name[1]]), self.entry)

    def rewritten(self, text: str, how: str) -> str:
        for pattern, replacement in self.harmless[how]:
            text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
        return text


SAMPLES = {name: Sample(**given) for name, given in read_yaml(Path(__file__).with_name("samples.yaml")).items()}
