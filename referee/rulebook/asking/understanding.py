"""Which entries a question is about, and for which deck and house rules."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from referee.rulebook.asking import lexicon
from referee.rulebook.asking.assumptions import assume
from referee.rulebook.asking.decks import deck_meant, kind_in, names_other_edition, names_own_box
from referee.rulebook.asking.handicaps import Helped, find_helped
from referee.rulebook.asking.plays import card_asked
from referee.rulebook.asking.ranking import OTHER_EDITIONS, rank
from referee.rulebook.asking.retelling import Part, Retelling
from referee.rulebook.asking.story import Story, read_story, subject
from referee.rulebook.entries import WHOLE_ENTRY, all_entries
from referee.rulebook.guides import entry_on
from referee.rules.agreement import Agreement, agree
from referee.rules.cards import Effect, Kind
from referee.rules.decks import DEFAULT_DECK, all_decks
from referee.rules.handicaps import Handicap
from referee.rules.refusal import Refusal
from referee.words.language import reading, tidy

MAX_QUESTION_LENGTH = 1000
OWN_CARDS = "own-cards"
# A question about one of the table's cards that has no other subject asks for that card's rule.
_WHAT_A_CARD_DOES = {"action", "wild", "learn", "box", "deck"}
_CARD_VALUES = "scoring-card-values"
_DRAW_CARDS = "draw-card-loses-turn"
# The case that says what the card asked about does, in an entry on several cards.
_DOES = "does"
_OPENINGS = ("can", "me", "them", "how", "how-many", "what", "when", "who", "which", "must")
# A longer story may name another game in passing.
_STORY_WORDS = 40


@dataclass(frozen=True)
class Understanding:
    story: Story
    # What to answer for: the table's agreement, or the box of a deck that the question names,
    # with any house rules that it states.
    agreement: Agreement
    # Best first. There are none when nothing fits.
    topics: tuple[str, ...] = ()
    # House rules taken from the question.
    assumed: Mapping[str, str] = field(default_factory=dict)
    # A handicap of the player that it is about, which goes ahead of the first topic's answer.
    handicap: Helped | None = None
    # The case of the first topic that the asker chose, if any.
    case: str | None = None
    # The card whose effect is all that it asks for.
    card: Kind | None = None

    @property
    def own_cards(self) -> list[Kind]:
        """Those of the table's own that it asks about. Only the table knows what they do."""
        parts = () if self.topics[:1] == (_CARD_VALUES,) else self.story.whole.parts
        return list(dict.fromkeys(p.kind for p in parts if p.kind and p.concept == "action"))


def understand(
    question: str,
    table: Agreement,
    language: str | None = None,
    ignore: Collection[str] = (),
    players: Mapping[str, Handicap] | None = None,
) -> Understanding:
    """Refuses a question that is empty, too long or has no words.

    `ignore` holds house rules on which the table has the say, whatever the question states.
    `players` holds those at the table by name.
    """
    story = _read(question, table, reading(language), tuple(players or ()))
    whole, deck_id = story.whole, deck_meant(story.whole, table)
    stated = assume(story, table if deck_id == table.deck_id else agree(deck_id), ignore)
    ranking = rank(story, stated.rest, stated.agreement)
    found = Understanding(story, stated.agreement, ranking.topics, stated.rules)
    if helped := find_helped(whole, players or {}):
        return replace(_led_by(found, helped.topic), handicap=helped)
    if found.own_cards and subject(whole) - {f"{table.deck_id}-deck"} <= _WHAT_A_CARD_DOES:
        return _led_by(found, OWN_CARDS)
    if (card := card_asked(whole, found.agreement.box)) and (on_card := _on_card(found, card)):
        return on_card
    if (ranking.none_fits and not found.own_cards) or _is_another_game(whole):
        return Understanding(story, table)
    if names_other_edition(whole) and not _names_ours(whole, table):
        return _led_by(found, OTHER_EDITIONS)
    return _for_a_deck_with_the_card(found) if found.topics[0] == _CARD_VALUES else found


def picked(found: Understanding, topic: str, case: str | None = None) -> Understanding:
    """With the entry that the asker chose first, and the case too if one was chosen."""
    if topic not in all_entries():
        raise Refusal("unknown-choice", "topic", text=topic[:60], choices=found.topics[:3])
    known = tuple(each.id for each in all_entries()[topic].cases)
    if case and case not in known:
        raise Refusal("unknown-choice", "case", text=case[:60], choices=known)
    helped = found.handicap if found.topics[:1] == (topic,) and not case else None
    chosen = None if case is None else case or WHOLE_ENTRY
    return replace(_led_by(found, topic), handicap=helped, case=chosen)


def _led_by(found: Understanding, topic: str) -> Understanding:
    return replace(found, topics=tuple(dict.fromkeys([topic, *found.topics])))


def _on_card(found: Understanding, card: Kind) -> Understanding | None:
    """Every card of every deck has an entry, so its name needs no phrasings."""
    topic = _DRAW_CARDS if card.effect is Effect.DRAW else entry_on(card, found.agreement)
    if not topic:
        return None
    has_case = any(case.id == _DOES for case in all_entries()[topic].cases)
    return replace(_led_by(found, topic), case=_DOES if has_case else WHOLE_ENTRY, card=card)


def _read(question: str, table: Agreement, language: str | None, players: tuple[str, ...]) -> Story:
    # A form sends a line break as two characters, and the box counts it as one.
    question = question.replace("\r\n", "\n").strip()
    if not question:
        raise Refusal("no-question", "q")
    # Tidying can lengthen a text many times over, though "…" as three dots is fair.
    if len(question) > MAX_QUESTION_LENGTH or len(tidy(question)) > 2 * MAX_QUESTION_LENGTH:
        raise Refusal("question-too-long", "q", most=MAX_QUESTION_LENGTH)
    own = [kind for kind in table.deck.kinds.values() if kind.id not in table.box.kinds]
    story = read_story(question, language, own, players)
    if not story.sentences:
        raise Refusal("no-words", "q")
    whole = story.whole
    is_begun = len(whole.stems) <= 3 and all(_is_opening(part, language) for part in whole.parts)
    if is_begun and "still-needs" not in whole.moments:
        # Still being typed: too soon to call it off the subject. «Сколько папе нужно» is whole.
        raise Refusal("no-question", "q")
    return story


def _is_opening(part: Part, language: str | None) -> bool:
    return part.concept in _OPENINGS or part.text in lexicon.grammar("idle", language)


def _names_ours(retelling: Retelling, table: Agreement) -> bool:
    """Whether it names the table's own box, or a deck that the rulebook covers."""
    named = {part.deck_id for part in retelling.parts if part.deck_id} - {DEFAULT_DECK}
    return names_own_box(retelling, table) or any(all_decks()[each].rules_known for each in named)


def _for_a_deck_with_the_card(found: Understanding) -> Understanding:
    """The value of a card that this deck lacks is given for the first deck that has it."""
    point = found.story.point
    if not found.agreement.box.rules_known:
        return found
    parts = {part.text: part for part in point.parts if part.kind}.values()
    for agreement in (found.agreement, *map(agree, all_decks())):
        if all(kind_in(part, agreement.deck, point.language) for part in parts):
            assumed = found.assumed if agreement is found.agreement else {}
            return replace(found, agreement=agreement, assumed=assumed)
    return found


def _is_another_game(retelling: Retelling) -> bool:
    """Other games have turns, skips and points too, so their name outweighs all of that."""
    ours = any(part.kind and part.kind.draw for part in retelling.parts)
    named = not lexicon.grammar("game", retelling.language).isdisjoint(retelling.words)
    in_passing = len(retelling.words) > _STORY_WORDS
    return "other-game" in retelling.concepts and not (ours or named or in_passing)
