"""NLTK's VADER, without NLTK's downloader.

NLTK fetches its word list from a host that closed networks cannot reach. The vaderSentiment package ships
the same list but for six entries, which are put back here. Its scoring code gives other scores, and is not used.
"""

from importlib.resources import files

import vaderSentiment
from nltk.sentiment.vader import SentimentIntensityAnalyzer, VaderConstants

_NOT_IN_NLTK = (":P", "flawed", "heart", "hearts")
_OTHERWISE_IN_NLTK = {":p": 1.4, "badass": -0.6}


class Vader(SentimentIntensityAnalyzer):
    def __init__(self) -> None:
        self.lexicon_file = (files(vaderSentiment) / "vader_lexicon.txt").read_text(encoding="utf-8").strip()
        shipped = self.make_lex_dict()
        self.lexicon = {word: value for word, value in shipped.items() if word not in _NOT_IN_NLTK} | _OTHERWISE_IN_NLTK
        self.constants = VaderConstants()

    def positivity(self, text: str) -> float:
        return float(self.polarity_scores(text)["compound"])
