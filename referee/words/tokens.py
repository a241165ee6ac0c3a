"""Cutting text into words, numbers and draw cards, so that "+2" and "plus two" are one thing."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache

from referee.words.language import fold, languages, listed, meanings, read_in, stem

BREAK, PLUS, MINUS, TIMES = ",", "+", "-", "x"

_PIECE = re.compile(r"\d+(?:[.:]\d+)*|[^\W\d_]+(?:['’][^\W\d_]+)?|\n|[^\s_]")
_SIGNS = {"×": TIMES, "*": TIMES} | dict.fromkeys(',;.:!?/|&()[]"«»“”\n、。', BREAK)
_LONGEST_NUMBER = 9


class Form(Enum):
    """How a number was written, which decides what it can mean."""

    DIGITS = auto()
    NUMERAL = auto()
    # "семёрка", "sevens": a card, never a count.
    NOUN = auto()
    # "две": a count, never a card.
    COUNT = auto()
    # "+2", "2+", "draw two".
    DRAW = auto()
    # "draw two" in a typed hand, where it is told from "+2".
    ORDER = auto()
    # "plus two", which may be a step of a dictated sum.
    SPOKEN_PLUS = auto()
    # "skip + 2", "wild+4": a draw card only as the end of a longer name.
    LOOSE_PLUS = auto()
    # "20+" before a space.
    TRAILING_PLUS = auto()


@dataclass(frozen=True)
class Token:
    # What is compared: a stem, a sign, "7" for any seven, "+2" for any draw two.
    key: str
    # The last word as it was spelled, in lower case.
    word: str
    start: int
    end: int
    number: int | None = None
    form: Form | None = None

    @property
    def draws(self) -> bool:
        return self.number is not None and self.key.startswith(PLUS)


def tokenize(text: str, language: str | None = None) -> list[Token]:
    """Tokens with their places in `text`, which should have been through `language.tidy`."""
    pieces = [_piece(match, language) for match in _PIECE.finditer(text)]
    return _join_draws(_join_numerals(_join_endings(pieces, language)), language)


def hand_tokens(text: str, language: str | None = None) -> list[Token]:
    """Tokens of a text that holds only cards, so that any verb of drawing names one.

    In a question, «возьмите две» and "two take" are more often parts of a sentence.
    """
    verbs = {*listed("draw", language), *listed("draw_in_hands", language)}
    tokens: list[Token] = []
    pieces = tokenize(text, language)
    for piece, after in zip(pieces, [*pieces[1:], None], strict=False):
        last = tokens[-1] if tokens else None
        if last and last.word in verbs and piece.number is not None:
            tokens[-1] = _order(piece, last.start, piece.end)
        elif last and last.key.isdecimal() and piece.word in verbs and _ends_order(after, language):
            tokens[-1] = _order(last, last.start, piece.end)
        elif piece.form is Form.DRAW and text[piece.start].isalpha():
            tokens.append(_order(piece, piece.start, piece.end))
        else:
            tokens.append(piece)
    return tokens


def _ends_order(after: Token | None, language: str | None) -> bool:
    """Whether "four draw" is whole. In "four draw color" the verb starts the next name."""
    ends = (*listed("wild_nouns", language), *listed("between_orders", language))
    return after is None or after.key == BREAK or after.word in ends


def _order(number: Token, start: int, end: int) -> Token:
    return Token(f"+{number.number}", number.word, start, end, number.number, Form.ORDER)


def _piece(match: re.Match[str], language: str | None) -> Token:
    word = fold(match[0])
    token = Token(_SIGNS.get(word) or stem(word, language), word, *match.span())
    if word.isdecimal() and not (len(word) > 1 and int(word[0]) == 0):
        # Any longer number is refused for its size, whatever its digits.
        return _numbered(token, int(word[: _LONGEST_NUMBER + 1]), Form.DIGITS)
    for table, form in (("numerals", Form.NUMERAL), ("counting_numerals", Form.COUNT)):
        if word in meanings(table, language):
            return _numbered(token, int(meanings(table, language)[word]), form)
    if token.key in _number_nouns(language):
        return _numbered(token, _number_nouns(language)[token.key], Form.NOUN)
    return token


def _numbered(token: Token, number: int, form: Form) -> Token:
    return replace(token, key=str(number), number=number, form=form)


@cache
def _number_nouns(language: str | None) -> Mapping[str, int]:
    return {
        stem(word, language): int(number)
        for word, number in meanings("number_nouns", language).items()
    }


def _color_letters(language: str | None) -> Mapping[str, str]:
    tables = (languages()[code].get("color_letters", {}) for code in read_in(language))
    return {letter: color for table in tables for letter, color in table.items()}


def _join_endings(pieces: list[Token], language: str | None) -> list[Token]:
    """Read "7s", "7-ка" and "r7", and drop the hyphen of "turn-around"."""
    endings, letters = listed("digit_endings", language), _color_letters(language)
    tokens: list[Token] = []
    for piece, after in zip(pieces, [*pieces[1:], None], strict=False):
        last = tokens[-1] if tokens else None
        joined = last is not None and last.end == piece.start
        runs_on = after is not None and after.start == piece.end
        if last and joined and after and runs_on and piece.word in "-'":
            if last.form is not Form.DIGITS or after.form is not Form.DIGITS:
                tokens[-1] = replace(last, end=piece.end)
                continue
        elif last and joined and last.form is Form.DIGITS and piece.word in endings:
            tokens[-1] = replace(last, word=last.word + piece.word, end=piece.end, form=Form.NOUN)
            continue
        elif after and runs_on and after.form is Form.DIGITS and piece.word in letters:
            tokens.append(replace(piece, key=stem(letters[piece.word], language)))
            continue
        tokens.append(piece)
    return tokens


def _join_numerals(pieces: list[Token]) -> list[Token]:
    tokens: list[Token] = []
    for piece in pieces:
        last = tokens[-1] if tokens else None
        spelled = piece.form in (Form.NUMERAL, Form.COUNT)
        number = _continued(last, piece.number or 0) if last and spelled else None
        if last and number is not None:
            tokens[-1] = _numbered(replace(piece, start=last.start), number, Form.NUMERAL)
        else:
            tokens.append(piece)
    return tokens


def _continued(last: Token, part: int) -> int | None:
    """The number that a numeral makes with the one before: "forty seven", "two hundred"."""
    if not last.number or last.form is Form.NOUN or not part:
        return None
    if part in (100, 1000) and last.number < 10:
        return last.number * part
    if part == 100 and 0 < last.number % 1000 < 10:
        return last.number + last.number % 1000 * 99
    room = next((size for size in (1000, 100, 10) if last.number % size == 0), 0)
    if last.form is Form.NUMERAL and last.number >= 20 and part < room:
        return last.number + part
    return None


def _join_draws(pieces: list[Token], language: str | None) -> list[Token]:
    tokens: list[Token] = []
    sums = [_spacing(pieces, at) for at, piece in enumerate(pieces) if piece.key == PLUS]
    at = 0
    while at < len(pieces):
        length, form = _draw_at(pieces, at, tokens[-1] if tokens else None, sums, language)
        first, last = pieces[at], pieces[at + length - 1]
        if form is None:
            tokens.append(
                replace(first, key=PLUS) if first.word in listed("plus", language) else first
            )
        else:
            number = first.number if last.number is None else last.number
            tokens.append(Token(f"+{number}", last.word, first.start, last.end, number, form))
        at += length
    return tokens


def _spacing(pieces: list[Token], at: int) -> tuple[bool, bool]:
    """Whether a piece touches the one before it, and the one after."""
    before = at > 0 and pieces[at - 1].end == pieces[at].start and pieces[at - 1].key != BREAK
    after = pieces[at + 1 : at + 2]
    return before, any(p.start == pieces[at].end and p.key != BREAK for p in after)


def _draw_at(
    pieces: list[Token],
    at: int,
    last: Token | None,
    sums: list[tuple[bool, bool]],
    language: str | None,
) -> tuple[int, Form | None]:
    """How many pieces from here make one draw card, and how it was written."""
    piece, rest = pieces[at], pieces[at + 1 : at + 3]
    if piece.form is Form.DIGITS and rest and rest[0].key == PLUS:
        trailing = _spacing(pieces, at + 1) == (True, False)
        return (2, Form.TRAILING_PLUS) if trailing else (1, None)
    numbered = [after.number is not None for after in rest] + [False, False]
    if piece.word in listed("draw", language) and numbered[0]:
        return 2, Form.DRAW
    if numbered[1] and f"{piece.word} {rest[0].word}" in listed("draw", language):
        return 3, Form.DRAW
    if piece.word in listed("plus", language) and numbered[0]:
        return 2, Form.SPOKEN_PLUS
    if piece.key != PLUS or not numbered[0]:
        return 1, None
    spacing = _spacing(pieces, at)
    if last is None or last.key in (BREAK, PLUS) or spacing == (False, True):
        return 2, Form.DRAW
    if last.word in listed("draw", language) or last.key in (TIMES, "х"):
        return 2, Form.DRAW
    if last.draws:
        return (2, Form.DRAW if spacing[0] else Form.LOOSE_PLUS)
    if last.number is None and sums.count(spacing) == 1:
        return 2, Form.LOOSE_PLUS
    return 1, None
