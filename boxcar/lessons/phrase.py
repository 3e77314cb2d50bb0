"""Guess a text: one gene for each character, scored by squared character distance."""

import string
import unicodedata

import numpy as np

from boxcar.arrays import Floats, Ints
from boxcar.errors import BoxCarError
from boxcar.lessons.base import Lesson
from boxcar.lessons.names import DEFAULT_PHRASE
from boxcar.search.gene_layout import Layout
from boxcar.search.options import SearchOptions

MAX_LENGTH = 1000  # characters
UNPRINTABLE = ("Cc", "Cs")  # Unicode's categories of control characters and lone surrogates


class Phrase(Lesson):
    generations = 20_000

    def __init__(self, seed: int, text: str = DEFAULT_PHRASE) -> None:
        self.target = unicodedata.normalize("NFC", text)
        is_printable = all(unicodedata.category(char) not in UNPRINTABLE for char in text)
        if not (is_printable and 1 <= len(self.target) <= MAX_LENGTH):
            raise BoxCarError(f"a phrase is one line of 1 to {MAX_LENGTH:,} characters")
        # Distance counts places in this alphabet, so a far-off accent is no harder than a letter.
        self.alphabet = sorted(
            {*string.ascii_letters, *string.digits, *string.punctuation, " ", *self.target}
        )
        self._wanted = np.array([self.alphabet.index(char) for char in self.target])
        options = SearchOptions(
            "ga",
            population=200,
            mutation_rate=round(min(0.1, 1 / len(self.target)), 3),
            mutation_size=0.03,
        )
        super().__init__(Layout(len(self.target)), options, seed)

    @property
    def solved(self) -> bool:
        return bool(len(self.scores) and self.scores[0] == 0)

    def score(self, genes: Floats) -> Floats:
        distances = self._letters(genes) - self._wanted
        scores: Floats = -(distances**2).sum(axis=1).astype(float)
        return scores

    def text(self, genes: Floats) -> str:
        return "".join(self.alphabet[letter] for letter in self._letters(genes))

    def status(self) -> str:
        return self.text(self.genes[0])

    def _letters(self, genes: Floats) -> Ints:
        return (genes * len(self.alphabet)).astype(np.int64).clip(max=len(self.alphabet) - 1)
