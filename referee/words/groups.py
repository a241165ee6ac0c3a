"""Joining counts and colors to the cards that they belong to: "two red sevens", "skip x3"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.rules.cards import Color
from referee.rules.refusal import Refusal
from referee.words.counts import Counting
from referee.words.doubts import Doubts
from referee.words.terms import Role, Term
from referee.words.tokens import Form

_THINGS = (Role.KIND, Role.NUMBER, Role.SOME_WILD)


@dataclass
class Group:
    """Some copies of one card or number."""

    term: Term
    count: int | None = None
    color: Color | None = None
    # Said to be points, so a 5 is not the card.
    points: bool = False
    # What parts it from the group before: AND, LINK or nothing.
    after: Role | None = None

    @property
    def value(self) -> int:
        return self.term.value * (self.count or 1)


def group(terms: list[Term], text: str, counting: Counting, doubts: Doubts) -> list[Group]:
    clauses: list[tuple[Role, list[Term]]] = [(Role.AND, [])]
    for term in terms:
        if term.role in (Role.AND, Role.LINK):
            clauses.append((term.role, []))
        elif term.role not in (Role.FILLER, Role.TOTAL):
            clauses[-1][1].append(term)
    groups: list[Group] = []
    for opener, clause in clauses:
        if found := _Clause(clause, text, counting, doubts).groups():
            found[0].after = opener
            groups += found
    return groups


class _Clause:
    """The terms between two commas. Each step takes up some, until only groups are left."""

    def __init__(self, terms: list[Term], text: str, counting: Counting, doubts: Doubts) -> None:
        self.text, self.counting, self.doubts = text, counting, doubts
        self.items = [Group(term) for term in terms]

    def groups(self) -> list[Group]:
        self._take_nouns()
        self._take_times()
        self._take_counts()
        self._take_colors()
        return self.items

    def _at(self, at: int, *roles: Role) -> Group | None:
        if 0 <= at < len(self.items) and self.items[at].term.role in roles:
            return self.items[at]
        return None

    def _thing(self, at: int, step: int) -> Group | None:
        """The card at a place, or just past its color."""
        return self._at(at + step if self._at(at, Role.COLOR) else at, *_THINGS)

    def _numeral(self, at: int) -> Group | None:
        """What could be a count at a place."""
        item = self._at(at, Role.NUMBER, Role.COUNT)
        free = item and item.count is None and not item.points and item.term.form is not Form.NOUN
        return item if free else None

    def _places(self, *roles: Role) -> Iterator[int]:
        """Where such terms are, for a step that takes each of them away."""
        at = 0
        while at < len(self.items):
            if self.items[at].term.role in roles:
                yield at
                at = max(at - 1, 0)
            else:
                at += 1

    def _unclear(self, first: int, last: int, code: str = "unclear-count") -> Refusal:
        near = self.items[max(first, 0) : last + 1]
        return Refusal(code, text=self.text[near[0].term.start : near[-1].term.end][:60])

    def _take_nouns(self) -> None:
        """Take "points" and "cards" into the word before."""
        for at in self._places(Role.POINTS, Role.CARD):
            noun = self.items[at].term
            if noun.role is Role.POINTS:
                number = self._at(at - 1, Role.NUMBER, Role.COUNT) or self._at(at + 1, Role.NUMBER)
                if number is None:
                    raise self._unclear(at - 1, at)
                number.term, number.points = replace(number.term, role=Role.NUMBER), True
            elif noun.plural:
                self._take_cards(at)
            elif card := self._at(at + 1, Role.KIND, Role.SOME_WILD):
                # «Карта разворота» has the ending of «два разворота».
                card.term = replace(card.term, plural=False)
            del self.items[at]

    def _take_cards(self, at: int) -> None:
        """The word makes a plural of "skip cards", but "5 cards" says only how many there are."""
        card, after = self._at(at - 1, *_THINGS), self._thing(at + 1, 1)
        if card is None:
            named = after and (after.term.plural or (after.term.named and after is self.items[-1]))
            if self._at(at - 1, Role.COUNT) and not named:
                raise self._unclear(at - 1, at)
            return
        if card.term.role is Role.NUMBER:
            raise self._unclear(at - 1, at)
        plural = True
        if card.term.kind and card.term.kind.draw:
            # In "draw two cards" they are the cards to be drawn.
            count = self._numeral(at - 3 if self._at(at - 2, Role.COLOR) else at - 2)
            plural = bool(count and (card.term.in_digits or not count.term.in_digits))
        end = self.items[at].term.end
        card.term = replace(card.term, plural=plural, looks_plural=True, end=end)

    def _take_times(self) -> None:
        sides = set()
        for at in self._places(Role.TIMES):
            sign, left, right = self.items[at].term, self._numeral(at - 1), self._numeral(at + 1)
            before, after = self._thing(at - 1, -1), self._thing(at + 1, 1)
            on_left = left is not None and left.term.end == sign.start
            on_right = right is not None and right.term.start == sign.end
            if left and right and on_left == on_right:
                if self._thing(at - 2, -1) and sign.end - sign.start > 2:
                    raise self._unclear(at - 2, at + 1)
                # Three sevens or seven threes: the points are the same.
                left.term = replace(left.term, number=left.term.number * right.term.number)
                left.points = True
                del self.items[at : at + 2]
            elif right and before and 9 < right.term.number == before.term.value:
                # «Два пропуска по 20».
                right.after = Role.LINK
                del self.items[at]
            elif right and not on_left and (card := before or self._thing(at + 2, 1)):
                self._count(card, at + 1)
                del self.items[at : at + 2]
            elif left and (card := after or self._thing(at - 2, -1)):
                sides.add(card is after)
                spelled = sign.end - sign.start > 2
                if len(sides) > 1 or (spelled and after and self._thing(at - 2, -1)):
                    raise self._unclear(at - 2, at + 1)
                self._count(card, at - 1)
                del self.items[at - 1 : at + 1]
            else:
                raise self._unclear(at - 1, at + 1)

    def _count(self, card: Group, numeral_at: int) -> None:
        count = self.items[numeral_at].term.number
        if card.count is not None or count == 0:
            raise self._unclear(numeral_at - 1, numeral_at + 1)
        card.count = count

    def _take_counts(self) -> None:
        at = 0
        while at < len(self.items):
            item, card = self.items[at], self._thing(at + 1, 1)
            if self._numeral(at) and card and self._counts(at, card.term):
                self._count(card, at)
                del self.items[at]
            elif item.term.role is Role.COUNT and not card and (last := self._thing(at - 1, -1)):
                if item.term.number == 1 or item.term.form is Form.COUNT:
                    raise self._unclear(at - 1, at)
                self._count(last, at)
                del self.items[at]
            elif item.term.role is Role.COUNT or (item.term.plural and item.count is None):
                raise self._unclear(at, at)
            else:
                at += 1

    def _counts(self, at: int, card: Term) -> bool:
        """Whether a number counts the card after it, or is a card itself."""
        numeral = self.items[at].term
        if numeral.role is Role.COUNT or card.plural:
            return True
        if self.counting.is_sure(numeral, card):
            return True
        before = self.items[at - 1] if at and self.items[at - 1].count is None else None
        colored = self._at(at + 1, Role.COLOR) is not None
        question = self.counting.question(before.term if before else None, numeral, card, colored)
        # "One twenty" is how 120 is often said.
        spoken = numeral.form is card.form is Form.NUMERAL
        if spoken and numeral.number == 1 and card.number > 9 and not self._at(at - 1, Role.NUMBER):
            raise self._unclear(at, at + 1)
        return question is not None and self.doubts.ask(
            question, self.text, numeral.start, card.end
        )

    def _take_colors(self) -> None:
        """Colors come before their cards or after them; the way that fits them all is meant."""
        places = [at for at, item in enumerate(self.items) if item.term.role is Role.COLOR]
        steps = sorted(
            (1, -1), key=lambda step: sum(not self._colorable(at + step) for at in places)
        )
        for at in places:
            cards = [card for step in steps if (card := self._colorable(at + step))]
            if cards:
                cards[0].color = self.items[at].term.color
            elif any(_is_wild(self._at(at + step, *_THINGS)) for step in steps):
                self.doubts.strain += 1
            else:
                raise self._unclear(at, at, "not-one-card")
        self.items = [item for item in self.items if item.term.role is not Role.COLOR]

    def _colorable(self, at: int) -> Group | None:
        item = self._at(at, *_THINGS)
        return item if item and item.color is None and not _is_wild(item) else None


def _is_wild(item: Group | None) -> bool:
    if item is None:
        return False
    return item.term.kind.wild if item.term.kind else item.term.role is Role.SOME_WILD
