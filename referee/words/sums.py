"""Whether a plus adds a number or names a draw card: "20 + 4", "5 +2", "twenty plus two"."""

from collections.abc import Sequence

from referee.words.tokens import BREAK, PLUS, Form, Token
from referee.words.vocabulary import Phrases, every_card_name


class Sums:
    """The pluses of one text. `names` are those on this side of the deck, `both_sides` all."""

    def __init__(
        self,
        tokens: Sequence[Token],
        names: Phrases[str],
        both_sides: Phrases[str],
        language: str | None,
    ) -> None:
        self._tokens, self._both_sides, self._language = tokens, both_sides, language
        draws = [at for at, token in enumerate(tokens) if token.draws]
        self._cards = {at for at in draws if names.match(tokens, at)}
        self._adding = {at for at in draws if self._is_step(at)}
        # The ways in which this writer is seen to add.
        self._forms = {tokens[at].form for at in self._adding}
        if any(t.key == PLUS and self._number_before(at) for at, t in enumerate(tokens[:-1])):
            self._forms.add(Form.DRAW)

    def adds(self, at: int) -> bool:
        """Whether a plus that names no card of this deck is a step of a sum."""
        return at in self._adding

    def may_add(self, at: int) -> bool:
        """Whether a draw card may as well be a step of a sum."""
        if at not in self._cards:
            return False
        form, before = self._tokens[at].form, self._number_before(at)
        if form is Form.TRAILING_PLUS:
            return form in self._forms
        after = self._tokens[at + 1 : at + 2]
        if form is not Form.LOOSE_PLUS and any((t.number or 0) > 10 and not t.draws for t in after):
            # In "wild 50 +4 50", a sum would have another plus.
            return False
        if form is Form.SPOKEN_PLUS:
            return before > 9 or (form in self._forms and self._follows(at))
        if form is Form.DRAW:
            return before > 9 or (form in self._forms and before > 0)
        return form is Form.LOOSE_PLUS

    def _is_step(self, at: int) -> bool:
        token = self._tokens[at]
        if self._both_sides.match(self._tokens, at):
            return False
        some_card = every_card_name(self._language).match(self._tokens, at) is not None
        if token.form is Form.TRAILING_PLUS:
            return at + 1 < len(self._tokens) and not some_card
        if token.form is Form.SPOKEN_PLUS:
            return self._follows(at) and (self._tokens[at - 1].number is not None or not some_card)
        if token.form is Form.DRAW:
            # "7 +3" is more likely a slip of the thumb.
            before = self._number_before(at)
            return before > 9 or (before > 0 and (token.number or 0) > 10)
        return token.form is Form.LOOSE_PLUS

    def _follows(self, at: int) -> bool:
        return at > 0 and self._tokens[at - 1].key != BREAK

    def _number_before(self, at: int) -> int:
        """0 unless it is a number and no draw card."""
        return (self._tokens[at - 1].number or 0) if at and at - 1 not in self._cards else 0
