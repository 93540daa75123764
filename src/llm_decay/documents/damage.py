"""Names the kinds of damage that are typical of language models. It reads lines, and knows no format."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from llm_decay.core.plurals import counted
from llm_decay.documents.alignment import Hunk
from llm_decay.documents.words import edits

_THING = (
    r"(?:code|file|content|lines?|rows?|records?|entries|items?|functions?|methods?|class(?:es)?|sections?|data|text|"
    r"document|imports?|tests?|implementation|logic|config\w*|settings?|fields?|cases?|steps?|table|list|body|rules?)"
)
_ELISION = re.compile(
    rf"\b(?:rest|remainder)\b.{{0,60}}\b(?:unchanged|same|here|omitted|as before|as is)\b|\b(?:rest|remainder) of\b"
    rf"|\b(?:existing|remaining|previous|original|other|more|unchanged|same)\b(?: \w+){{0,2}} {_THING}\b"
    r"|\b(?:unchanged|omitted|truncated|elided|snip(?:ped)?|for brevity|and so on|no changes|continue[sd]|as before)\b"
    r"|\b(?:existing|remaining|previous|original|other|more|rest|same)\b.{0,50}(?:\.\.\.|\u2026)"
    r"|^\W*(?:\.\.\.|\u2026) \w"
    r"|\bsame as (?:above|before)\b|\b(?:remains?|stays?) the same\b",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\s*(?:[#;%(\[*_]|<!--|<[^<>]*>\s*$|//|/\*|--|\{/?\*|\"?\.\.\.|\u2026|\|\s*\.\.\.)")
_DOTS = re.compile(r"[\W_]*(?:\.\.\.|\u2026)[\W_]*")
_FENCE = re.compile(r"\s*(?:```+|~~~+(?=\w|$))[\w+#.:/ -]*$")
_CHAT = re.compile(
    r"\W*(?:(?:sure|certainly|of course|absolutely|okay)[,!.]|here(?:['\u2019]s| is| are) (?:the|your|an?)\b"
    r"|below is (?:the|your|an?)\b"
    r"|i(?:['\u2019]ve| have)? (?:updated|made|added|changed|fixed|rewritten|modified|kept)\b"
    r"|let me know\b|(?:i )?hope (?:this|that) helps|would you like me\b|feel free to\b|as an ai\b|as requested\b"
    r"|the (?:updated|revised|corrected) (?:file|code|version) is\b|if you need (?:any|more|further)\b)|\s*</?think>",
    re.IGNORECASE,
)
_CLOSER = re.compile(r"\W*|\s*(?:</[\w:.-]+>\s*)+")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d+|#x[\da-f]+);")
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212\u2022", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u00ad", "")
    | {"\u00d7": "x", "\u00df": "ss", "\u00f8": "o", "\u00e6": "ae", "\u0142": "l", "\u2192": "->"}
)
# UTF-8 that was read as Windows-1252, Latin-1 or Mac Roman, or what could not be read at all.
_CONTINUATIONS = bytes(range(0x80, 0xC0)).decode("cp1252", "ignore")
_GARBLED = re.compile(f"[\xc2-\xf4][\x80-\xbf{_CONTINUATIONS}]|\u221a[^\0-\x7f]|\u201a\xc4|\ufffd")
_UMLAUTS = str.maketrans({"\u00e4": "ae", "\u00f6": "oe", "\u00fc": "ue"})
# Chat stands within this many lines of either end.
_EDGE = 8
# From the end of a file that still parses, so many lines must be gone, and such a share of it.
_CUTS = [(3, 0.4), (5, 0.2)]
# A block counts as repeated from this many lines that hold words, or this many characters.
_BLOCK_LINES, _BLOCK_CHARACTERS = 3, 120
_LOOP_LINES = 6


@dataclass(frozen=True)
class Damage:
    kind: str
    # In the new version.
    line: int
    detail: str


def _count(lines: int) -> str:
    return counted(lines, "line")


def _written(lines: list[str]) -> int:
    return sum(bool(line.strip()) for line in lines)


def _letters(lines: Iterable[str]) -> int:
    return sum(len(word) for line in lines for word in line.split())


def _elisions(old: list[str], new: list[str], changed: list[Hunk]) -> Iterator[Damage]:
    known = {line.strip() for line in old}
    for at, (_, _, j, n) in enumerate(changed):
        # A blank line or a bracket that stays can cut one stretch into several hunks.
        near = [x for x in changed[max(at - 2, 0) : at + 3] if x.new_start <= n + 2 and x.new_end >= j - 2]
        for line in range(j, n) if n - j <= _EDGE else []:
            text = new[line].strip()
            is_aside = len(text) < 200 and (_ASIDE.match(text) or text.endswith(("...", "\u2026")))
            if text not in known and is_aside and (_DOTS.fullmatch(text) or _ELISION.search(text)):
                gone = [old[x] for hunk in near for x in range(*hunk[:2])]
                is_reworded = len(gone) == 1 and _ASIDE.match(gone[0])
                if not is_reworded and _written(gone) >= sum(_written(new[slice(*hunk[2:])]) for hunk in near):
                    yield Damage("placeholder", line + 1, f"{text} stands for {_count(len(gone))}")


def _cut(old: list[str], new: list[str], changed: list[Hunk], is_broken: bool) -> Iterator[Damage]:
    """A model that is cut off may still close its brackets."""
    ending = [
        hunk for hunk in changed[-_EDGE:] if all(map(_CLOSER.fullmatch, new[hunk.new_end : hunk.new_end + _EDGE]))
    ]
    if not (ending := [hunk for hunk in ending if len(new) - hunk.new_end <= _EDGE]):
        return
    start, last = ending[0].old_start, "".join(new[ending[0].new_start : ending[0].new_end][:1]).rstrip()
    added = sum(_written(new[slice(*hunk[2:])]) for hunk in ending)
    gone = sum(_written(old[slice(*hunk[:2])]) for hunk in ending) - added
    elsewhere = {line.strip() for hunk in changed for line in new[slice(*hunk[2:])]}
    tail = [line for hunk in ending for line in old[slice(*hunk[:2])] if line.strip() not in elsewhere]
    # Lines that were joined or moved are not gone.
    if _letters(tail) <= _letters(line for hunk in ending for line in new[slice(*hunk[2:])]):
        gone = 0
    is_prefix = bool(last) and start < len(old) and old[start].startswith(last) and old[start].rstrip(", \t") != last
    is_long = any(gone >= max(lines, share * _written(old)) for lines, share in _CUTS)
    is_last = ending[-1].old_end == len(old)
    if not _written(new) and _written(old):
        yield Damage("cut short", 1, "nothing is left")
    elif is_prefix and is_last and added == 1 and (gone or is_broken):
        rest = f", with {_count(gone)} gone after it" * (gone > 0)
        yield Damage("cut short", ending[0].new_start + 1, f"it ends in the middle of a line{rest}")
    elif added <= 2 and (is_long or (is_broken and is_last and gone > 0)):
        yield Damage("cut short", max(ending[0].new_start, 1), f"{_count(gone)} gone from its end")


def _leftovers(old: list[str], new: list[str], changed: list[Hunk], has_fences: bool) -> Iterator[Damage]:
    """In a format that has fences of its own, only one that opens the file or is never closed is left over."""
    known = {line.strip() for line in old}
    added = [line for hunk in changed for line in range(*hunk[2:])]
    fences = [line for line in added if _FENCE.match(new[line])]
    if has_fences:
        is_odd = sum(bool(_FENCE.match(line)) for line in new) % 2 > sum(bool(_FENCE.match(line)) for line in old) % 2
        wraps = bool(fences) and fences[0] < _EDGE and fences[-1] >= len(new) - _EDGE and len(fences) > 1
        wraps = wraps and (re.search("markdown|md", new[fences[0]]) is not None or (bool(old) and fences[0] == 0))
        fences = [fences[0], fences[-1]] if wraps else [x for x in fences[-1:] if is_odd]
    else:
        fences = [line for line in fences if not _EDGE <= line < len(new) - _EDGE or len(fences) % 2]
        fences = [line for line in fences if new[line].strip().strip("~")]
    yield from (Damage("code fence", line + 1, new[line].strip()) for line in fences)
    for line in added:
        text = new[line].strip()
        if not _EDGE <= line < len(new) - _EDGE and text not in known and new[line][:1].strip() and _CHAT.match(text):
            # In a comment, or in the midst of prose, these are anyone's words.
            is_edge = not _written(new[:line]) or not _written(new[line + 1 :]) or bool(fences) or not has_fences
            yield from [Damage("chat", line + 1, text)] if is_edge and text[0] not in "#/;%\"'-" else []


def _worded(lines: list[str]) -> list[str]:
    return [line for line in lines if re.search(r"\w", line)]


def _repeats(old: list[str], new: list[str], changed: list[Hunk]) -> Iterator[Damage]:
    """People copy a block in order to change it. A copy counts if it adds nothing, or is next to its original."""
    olds, news, known = Counter(old), Counter(new), set(pairwise(old))
    first = {text: line for line, text in reversed(list(enumerate(new)))}
    for hunk in changed if old else []:
        added = len(_worded(new[slice(*hunk[2:])]))
        lines = range(*hunk[2:])
        for is_copy, run in groupby(lines, lambda x: news[new[x]] > max(olds[new[x]], 1) or not new[x].strip()):
            start, *rest = run
            texts = new[start : start + (size := 1 + len(rest))]
            if not is_copy or not (worded := _worded(texts)):
                continue
            is_long = sum(map(len, worded)) >= _BLOCK_CHARACTERS
            is_loop = len(worded) >= _LOOP_LINES and len(worded) >= 3 * len(set(worded)) and len(worded) == added
            is_next = texts in (new[max(start - size, 0) : start], new[start + size : start + 2 * size])
            # Lines that stood many times before are boilerplate.
            was_unique = 2 * sum(olds[text] == 1 for text in worded) >= len(worded)
            is_whole = len(worded) == added and sum(pair not in known for pair in pairwise(texts)) <= 2 and was_unique
            is_block = is_long or len(worded) >= _BLOCK_LINES
            if is_loop or (is_block and (is_next or is_whole)) or (is_next and is_whole and len(worded) > 1):
                rarest = min(worded, key=news.__getitem__)
                original = first[rarest] if first[rarest] < start else new.index(rarest, first[rarest] + 1)
                yield Damage("repeated block", start + 1, f"{_count(size)}, as near line {original + 1}")


def _flat(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text.translate(_PLAIN))
    return re.sub(r"-+", "-", "".join(letter for letter in plain if not unicodedata.combining(letter)))


def _of_characters(was: str, now: str) -> str:
    if was.isascii():
        return "quotes curled" if now != was == now.translate(_PLAIN) and was.strip("\"'") != was else ""
    unknown = re.sub(r"[^\0-\x7f]+", "?", was)
    if len(_GARBLED.findall(now)) > len(_GARBLED.findall(was)) or re.sub(r"\?+", "?", now) == unknown:
        return "characters garbled"
    forms = _flat(was), _flat(was.translate(_UMLAUTS)), re.sub(r"[^\0-\x7f]", "", was)
    is_plainer = sum(not letter.isascii() for letter in now) < sum(not letter.isascii() for letter in was)
    return "characters flattened" if is_plainer and _flat(now).strip() in map(str.strip, forms) else ""


def _of_escapes(was: str, now: str) -> str:
    if now.count("\\") > was.count("\\"):
        if "\\" in was and re.sub(r"\\+", "\\\\", now) == re.sub(r"\\+", "\\\\", was):
            return "escapes doubled"
        if re.sub(r"\\([\"'n])", lambda found: found[1].replace("n", "\n"), now).split() == was.split():
            return "escapes doubled"
    was_markup = _ENTITY.search(was) or re.search("[<>]", was)
    return "escapes doubled" if was_markup and html.unescape(now) == was != now else ""


def _words_around(old: str, new: str) -> Iterator[tuple[str, str, int]]:
    """Edits, widened to white space on both sides, each with its line."""
    wide: list[Hunk] = []
    found = edits(old, new)
    for (i, m, j, n), following in zip(found, [*(edit.new_start for edit in found[1:]), len(new)], strict=False):
        done = wide[-1].new_end if wide else 0
        left = len(re.split(r"[ \t\n]", new[max(done, j - 80) : j])[-1])
        right = len(re.split(r"[ \t\n]", new[n : min(following, n + 80)])[0])
        edit = Hunk(i - left, m + right, j - left, n + right)
        if wide and edit.new_start == done:
            edit = edit._replace(old_start=wide[-1].old_start, new_start=wide.pop().new_start)
        wide.append(edit)
    line = done = 0
    for i, m, j, n in wide:
        line, done = line + new.count("\n", done, j), j
        yield old[i:m], new[j:n], line


def _misspellings(old: list[str], new: list[str], changed: list[Hunk]) -> Iterator[Damage]:
    for i, m, j, n in changed:
        was, now = "\n".join(old[i:m]), "\n".join(new[j:n])
        has_more = now.count("\\") > was.count("\\") or now.count("&") + now.count("amp;") > was.count("&") + was.count(
            "amp;"
        )
        if was and now and (has_more or not (was + now).isascii()):
            for before, after, line in _words_around(was, now):
                before = before.encode(errors="replace").decode()
                if kind := _of_escapes(before, after) or _of_characters(before, after):
                    yield Damage(kind, j + line + 1, f"{before} -> {after}")


def find_damage(old: list[str], new: list[str], changed: list[Hunk], is_broken: bool, has_fences: bool) -> list[Damage]:
    """`changed` are the hunks of lines."""
    elisions = list(_elisions(old, new, changed))
    found = [
        *elisions,
        *([] if elisions else _cut(old, new, changed, is_broken)),
        *_leftovers(old, new, changed, has_fences),
        *_repeats(old, new, changed),
        *_misspellings(old, new, changed),
    ]
    return sorted(found, key=lambda damage: damage.line)
