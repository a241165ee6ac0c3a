"""A whole round said in one breath: "mum has two sevens and a plus four, dad a skip"."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from referee.rules.cards import Side
from referee.rules.decks import Deck
from referee.rules.refusal import Refusal
from referee.words.doubts import Doubts, ways
from referee.words.language import meanings, reading
from referee.words.players import Naming, Players, words_of
from referee.words.typed import Reading, readings, reads_as_cards, tidied

Round = dict[int | None, tuple[Reading, ...]]

# What a word is to the shape of a round. The rest are keys of `round` in the language files.
_CARDS, _BREAK, _IDLE = "cards", "and", "filler"
_SIGNS = dict.fromkeys(",;.!?/|&\n、。•◦▪▫‣●○■", _BREAK) | dict.fromkeys(':=-()[]"«»“”', _IDLE)
_NEGATIVES = {f"{minus}{digit}" for minus in "-−" for digit in range(10)}


def read_round(
    text: str,
    names: Mapping[int, str],
    deck: Deck,
    side: Side = Side.LIGHT,
    language: str | None = None,
) -> Round:
    """The readings of each named player's hand. A text that names nobody is one hand, under None.

    A player who went out or has nothing gets one empty reading.
    """
    reader = _RoundReader(text, names, deck, side, reading(language))
    runs = ways(reader.read, too_many="name-or-card")
    first, _ = next(runs)
    for other, doubts in runs:
        if other != first:
            raise Refusal("name-or-card", text=doubts.first_words)
    return first


@dataclass(frozen=True)
class _Mention:
    """Places among the words. It starts with its preposition, if it has one."""

    start: int
    end: int
    players: frozenset[int]
    words: str
    has_preposition: bool
    # As with "Ben has" and "Ben:", or a name that could be a card.
    cards_follow: bool


@cache
def _phrases(language: str | None) -> Mapping[tuple[str, ...], str]:
    """Words are compared as spelled here, so that no name is taken for a form of a filler."""
    idle = {w: role for w, role in meanings("roles", language).items() if role in (_BREAK, _IDLE)}
    phrases = _SIGNS | idle | dict(meanings("round", language))
    return {tuple(w.text for w in words_of(phrase)): role for phrase, role in phrases.items()}


class _RoundReader:
    def __init__(
        self, text: str, names: Mapping[int, str], deck: Deck, side: Side, language: str | None
    ) -> None:
        self.text, self.names, self.deck, self.language = tidied(text), names, deck, language
        self.words = words_of(self.text)
        self.roles = list(self._roles())
        self.players = Players(names, language)
        self.readings = cache(lambda cards: readings(cards, deck, side, language))
        self.reads_as_cards = cache(lambda words: reads_as_cards(words, deck, language))

    def read(self, doubts: Doubts) -> Round:
        mentions = list(self._mentions(doubts))
        if not mentions:
            return {None: self.readings(self.text)}
        players, hands = self._identified(mentions), self._hands(mentions)
        return {player: self._hand(hand) for player, hand in zip(players, hands, strict=True)}

    def _roles(self) -> Iterator[str]:
        phrases, said = _phrases(self.language), [word.text for word in self.words]
        longest, at = max(map(len, phrases)), 0
        while at < len(said):
            starts = (tuple(said[at : at + length]) for length in range(longest, 0, -1))
            phrase = next((start for start in starts if start in phrases), (said[at],))
            role = phrases.get(phrase, _CARDS)
            if role == "out":
                role = _CARDS if self.deck.knockout_at else "nothing"
            # «У меня» is a filler in one hand, and someone else in a round.
            yield from (
                "pronouns" if phrases.get((word,)) == "pronouns" else role for word in phrase
            )
            at += len(phrase)

    def _mentions(self, doubts: Doubts) -> Iterator[_Mention]:
        at = 0
        while at < len(self.words):
            mention = self._mention(at, doubts)
            if mention:
                yield mention
            at = mention.end if mention else at + 1

    def _mention(self, at: int, doubts: Doubts) -> _Mention | None:
        before = (self.words[at - 1].text,) if at else ()
        preposition = _phrases(self.language).get(before) == "before_name"
        namings = self.players.at(self.words, at, preposition)
        passed_over: frozenset[int] = frozenset()
        for place, naming in enumerate(namings):
            end = at + naming.length
            last, words = self.words[end - 1], self._said(at, end)
            after = self.words[end].text if end < len(self.words) else "\n"
            holds = after == ":" or self.roles[end : end + 1] == ["after_name"]
            if not naming.whole and (len(words) == 1 or self.reads_as_cards(words)):
                continue
            if not holds and self._may_be_cards(at, naming, namings[place + 1 :], preposition):
                # A comma always ends a card.
                span, ended = (self.words[at].start, last.end), _SIGNS.get(after) == _BREAK
                if (ended and naming.length == 1) or doubts.ask(span, self.text, *span):
                    passed_over |= naming.players
                    continue
                holds = not preposition
            # The period of «Саша К.» ends no sentence.
            end += after == "." and len(last.text) == 1
            players = naming.players - passed_over or naming.players
            return _Mention(at - preposition, end, players, words, preposition, holds)
        return None

    def _may_be_cards(
        self, at: int, naming: Naming, shorter: list[Naming], preposition: bool
    ) -> bool:
        """As "Skip" may, and the end of "Ben 2" where there is a Ben too."""
        sure = next((each.length for each in shorter if each.whole), 0)
        if preposition and not sure:
            return False
        return self.reads_as_cards(self._said(at + sure, at + naming.length))

    def _identified(self, mentions: list[_Mention]) -> list[int]:
        """A word that fits two players is certain once the other is named elsewhere."""
        sure = {player for each in mentions if len(each.players) == 1 for player in each.players}
        found: list[int] = []
        for mention in mentions:
            players = sorted(mention.players - sure or mention.players)
            if len(players) > 1:
                choices = [self.names[player] for player in players]
                raise Refusal("unclear-player", text=mention.words, choices=choices)
            if players[0] in found:
                raise Refusal("player-named-twice", text=self.names[players[0]])
            found += players
        return found

    def _hands(self, mentions: list[_Mention]) -> list[range]:
        """The words of each one's hand, which follow the name or lead up to it."""
        edges = [0, *(at for each in mentions for at in (each.start, each.end)), len(self.words)]
        gaps = list(map(range, edges[::2], edges[1::2]))
        names_last = not self._has_cards(gaps[-1])
        hands: list[range] = []
        waiting: _Mention | None = None
        for mention, gap, after in zip(mentions, gaps, gaps[1:], strict=False):
            clauses = self._clauses(gap)
            closed = not self._has_cards(self._clauses(after)[0])
            leads_up = self._has_cards(clauses[-1]) and not mention.cards_follow
            if waiting and leads_up and closed and mention.has_preposition:
                hands += self._shared(gap)
                waiting = None
            elif not waiting and leads_up and (closed or names_last):
                hands.append(gap)
            else:
                hands += self._held(waiting, gap)
                waiting = mention
        return hands + self._held(waiting, gaps[-1])

    def _held(self, mention: _Mention | None, gap: range) -> list[range]:
        if mention and not self._has_cards(gap):
            raise Refusal("name-without-cards", text=mention.words)
        if not mention and self._has_cards(gap):
            # An unknown word here is most likely a name, and says more than the cards would.
            self._hand(gap)
            raise Refusal("cards-without-name", text=self._cards(gap)[:60])
        return [gap] if mention else []

    def _shared(self, gap: range) -> list[range]:
        """The two hands in "mum has a 7, a skip for dad"."""
        clauses = [clause for clause in self._clauses(gap) if self._has_cards(clause)]
        if len(clauses) != 2:
            raise Refusal("whose-cards", text=self._cards(gap)[:60])
        return clauses

    def _hand(self, gap: range) -> tuple[Reading, ...]:
        for at in gap:
            if self.roles[at] == "pronouns":
                raise Refusal(
                    "cards-without-name",
                    text=self._cards(range(at - (at > gap.start), gap.stop))[:60],
                )
        roles = {self.roles[at] for at in gap}
        if "nothing" in roles and _CARDS not in roles:
            return (Reading(),)
        return self.readings(self._cards(gap))

    def _cards(self, gap: range) -> str:
        """The words of a hand, without the dashes and commas that set it off from the names."""
        kept = [at for at in gap if self.roles[at] != _BREAK and self.words[at].text not in "-:="]
        first = kept[0]
        # The dash of "Ben -5" is a minus.
        sign = first - 1 in gap and self._said(first - 1, first + 1)[:2] in _NEGATIVES
        apart = first > 1 and self.words[first - 2].end < self.words[first - 1].start
        return self._said(first - (sign and apart), kept[-1] + 1)

    def _clauses(self, gap: range) -> list[range]:
        breaks = [at for at in gap if self.roles[at] == _BREAK]
        return list(map(range, [gap.start, *(at + 1 for at in breaks)], [*breaks, gap.stop]))

    def _has_cards(self, gap: range) -> bool:
        return any(self.roles[at] not in (_BREAK, _IDLE, "after_name") for at in gap)

    def _said(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end]
