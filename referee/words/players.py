"""Finding players' names in a text, whole or in part, in any form: «у Ани», «Павлу», "Cy's"."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.languages import read_table
from referee.words.language import fold, language_of, tidy

# "r7" is one word, so that its letter is nobody's initial.
_WORD = re.compile(r"[^\W\d_]?\d+|[^\W\d_]+(?:['’][^\W\d_]+)?|\n|[^\s_]")
# "Валя" may be short for "Валентина", but "Кира" is not for "Кирилл".
_SHORT_NAME, _SHORT_ROOT, _LONGER_BY = 4, 3, 3


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Naming:
    """Some words that name a player, or one of several."""

    length: int
    players: frozenset[int]
    # They are all of someone's name.
    whole: bool


def words_of(text: str) -> list[Word]:
    return [Word(fold(found[0]), *found.span()) for found in _WORD.finditer(text)]


class _Forms:
    """The forms of one word of a name."""

    def __init__(self, word: str, language: str | None) -> None:
        self.word = word
        self.governed: set[str] = set()
        self.free = {word}
        code = language_of(word, language)
        declension = read_table(code, "hands.toml").get("declension", {}) if code else {}
        self._root = re.sub(declension.get("short_ending", ""), "", word)
        for pattern, governed, free in declension.get("rules", ()):
            if re.search(pattern, word):
                self.governed = {re.sub(pattern, ending, word) for ending in governed}
                self.free |= {re.sub(pattern, ending, word) for ending in free}
                break
        self.all = self.governed | self.free

    def fits(self, word: str, after_preposition: bool) -> bool:
        """Whether it is in the right case: «у Валентина» is Валентин, and not Валентина."""
        return word in (self.governed or self.free if after_preposition else self.free)

    def may_be_short_for(self, name: str) -> bool:
        short = len(self.word) <= min(_SHORT_NAME, len(name) - _LONGER_BY)
        return short and len(self._root) >= _SHORT_ROOT and name.startswith(self._root)


class Players:
    def __init__(self, names: Mapping[int, str], language: str | None) -> None:
        self._names = {
            player: [_Forms(w.text, language) for w in words_of(tidy(name)) if _is_spoken(w.text)]
            for player, name in names.items()
        }
        self._starts: dict[str, list[tuple[int, int]]] = {}
        for player, name in self._names.items():
            for place, forms in enumerate(name):
                for form in forms.all:
                    self._starts.setdefault(form, []).append((player, place))

    def at(self, words: Sequence[Word], at: int, after_preposition: bool) -> list[Naming]:
        """The namings that start at a word, longest first."""
        found: dict[int, list[tuple[int, bool, bool]]] = {}
        for player, place in self._starts.get(words[at].text, ()):
            name = self._names[player]
            fits, end = name[place].fits(words[at].text, after_preposition), at
            for count, forms in enumerate(name[place:], 1):
                end += end > at and end < len(words) and words[end].text in ".-"
                if end == len(words) or words[end].text not in forms.all:
                    break
                end += 1
                found.setdefault(end - at, []).append((player, count == len(name), fits))
        return [self._naming(length, found[length]) for length in sorted(found, reverse=True)]

    def _naming(self, length: int, found: list[tuple[int, bool, bool]]) -> Naming:
        found = [each for each in found if each[2]] or found
        players = {player for player, _, _ in found}
        short = [self._names[player][0] for player in players] if length == 1 else []
        players |= {
            player
            for player, name in self._names.items()
            if name and any(forms.may_be_short_for(name[0].word) for forms in short)
        }
        return Naming(length, frozenset(players), any(whole for _, whole, _ in found))


def _is_spoken(word: str) -> bool:
    return not unicodedata.category(word[0]).startswith("P")
