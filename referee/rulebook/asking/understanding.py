"""What a question is about, and how sure that is."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from referee.rulebook.asking import lexicon
from referee.rulebook.asking.assumptions import assume
from referee.rulebook.asking.cases import WHOLE_ENTRY, likely_cases
from referee.rulebook.asking.challenges import RuledChallenge, find_challenge
from referee.rulebook.asking.decks import (
    deck_meant,
    kind_in,
    may_name_other_edition,
    names_other_edition,
)
from referee.rulebook.asking.handicaps import Helped, find_helped
from referee.rulebook.asking.lexicon import OUT_OF_SCOPE
from referee.rulebook.asking.plays import RuledPlay, find_open_play, find_play
from referee.rulebook.asking.ranking import Ranking, of_other_decks, rank, special_cards
from referee.rulebook.asking.retelling import Part, Retelling
from referee.rulebook.asking.stacks import stack_told
from referee.rulebook.asking.story import Story, read_story
from referee.rules.agreement import Agreement, agree
from referee.rules.decks import DEFAULT_DECK, all_decks
from referee.rules.handicaps import Handicap
from referee.rules.play import Play
from referee.rules.refusal import Refusal
from referee.words.language import reading, tidy

MAX_QUESTION_LENGTH = 1000
MOST_OFFERED = 3
_OTHER_DECKS, _CARD_VALUES, _CHALLENGE = "other-decks", "scoring-card-values", "wild4-challenge"
_BLUFFS = (_CHALLENGE, "wild4-when-legal")
_OPENINGS = ("can", "me", "them", "how", "how-many", "what", "when", "who", "which", "must")

# Set on questions held out of the fit, so that few answers are sure and wrong.
_SURE = 0.975
# How far it must also be ahead of the next topic, with likeness counted in.
_CLEAR_LEAD = 0.8
# Where the question has the telling shape of another offered topic too.
_SURE_OF_TWO = 0.99
# A story names many things, and its point is often none of them.
_SURE_OF_A_STORY = 0.997
_STORY_WORDS = 16
_TOO_LONG_TO_BE_SURE = 40
_SURELY_OUT_OF_SCOPE = 0.5


class Status(StrEnum):
    ANSWERED = "answered"
    UNSURE = "unsure"
    DECLINED = "declined"


@dataclass(frozen=True)
class Understanding:
    status: Status
    # What to answer for: the table's agreement, or the box of a deck that the question names,
    # with any house rules that it states.
    agreement: Agreement
    # Best first.
    topics: tuple[str, ...] = ()
    play: RuledPlay | None = None
    # For each topic, its likely cases, best first. "" stands for the entry as a whole.
    cases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # House rules taken from the question.
    assumed: Mapping[str, str] = field(default_factory=dict)
    challenge: RuledChallenge | None = None
    # A play that cannot be ruled on until its colors are known.
    open_play: Play | None = None
    # The ids of the cards that it names.
    named: tuple[str, ...] = ()
    # The cards in a stack that it tells of.
    stack: int = 0
    # A handicap of the player that it is about, which goes ahead of the first topic's answer.
    handicap: Helped | None = None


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
    agreement = stated.agreement
    ranking = rank(story, stated.rest, agreement)
    topics, chances = list(ranking.topics), ranking.chances
    found = Understanding(Status.ANSWERED, agreement, assumed=stated.rules, stack=stack_told(whole))
    if names_other_edition(whole) and chances[OUT_OF_SCOPE] < _SURE and not _names_ours(whole):
        topics.insert(0, _OTHER_DECKS)
    elif helped := find_helped(whole, players or {}):
        topics.insert(0, helped.topic)
        found = replace(found, handicap=helped)
    elif play := find_play(stated.rest.whole, agreement):
        topics.insert(0, max([*play.topics, *special_cards(whole)], key=chances.__getitem__))
        found = replace(found, play=play)
    elif challenge := find_challenge(stated.rest.whole, agreement):
        topics.insert(0, _CHALLENGE if challenge.called else max(_BLUFFS, key=chances.__getitem__))
        found = replace(found, challenge=challenge)
    elif chances[OUT_OF_SCOPE] >= _SURELY_OUT_OF_SCOPE or _is_another_game(whole):
        return Understanding(Status.DECLINED, table)
    else:
        sure = _is_sure(story, ranking, agreement)
        status = Status.ANSWERED if sure else Status.UNSURE
        found = replace(found, status=status, open_play=find_open_play(whole, agreement))
        if may_name_other_edition(whole):
            topics.insert(MOST_OFFERED - 1, _OTHER_DECKS)
    offered = tuple(dict.fromkeys(topics))[:MOST_OFFERED]
    cases = {topic: likely_cases(topic, story) for topic in offered}
    return _with_named_cards(replace(found, topics=offered, cases=cases), story.point)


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
    if len(whole.stems) <= 3 and all(_is_opening(part, language) for part in whole.parts):
        # Still being typed: too soon to call it off the subject.
        raise Refusal("no-question", "q")
    return story


def _is_opening(part: Part, language: str | None) -> bool:
    return part.concept in _OPENINGS or part.text in lexicon.grammar("idle", language)


def _names_ours(retelling: Retelling) -> bool:
    return any(part.deck_id and part.deck_id != DEFAULT_DECK for part in retelling.parts)


def _is_sure(story: Story, ranking: Ranking, agreement: Agreement) -> bool:
    whole, topics = story.whole, ranking.topics
    best, chance = topics[0], ranking.chances[topics[0]]
    if ranking.lead < _CLEAR_LEAD:
        return False
    needed = _SURE
    if any(topic in whole.moments for topic in topics[1:MOST_OFFERED]):
        needed = _SURE_OF_TWO
    if len(whole.words) > _STORY_WORDS:
        cases = set(likely_cases(best, story)) - {WHOLE_ENTRY}
        if len(cases) > 1 or len(whole.words) > _TOO_LONG_TO_BE_SURE:
            return False
        needed = _SURE_OF_A_STORY
    elsewhere = may_name_other_edition(whole) and best not in (_OTHER_DECKS, "choosing-a-deck")
    if best in of_other_decks(agreement) and best not in whole.moments:
        return False
    # What a table's own card does is known only to the table.
    own_card = best != _CARD_VALUES and any(
        part.kind and part.concept == "action" for part in whole.parts
    )
    return chance >= needed and not (elsewhere or own_card or _may_stray(whole, best))


def _with_named_cards(found: Understanding, point: Retelling) -> Understanding:
    """The value of a card that this deck lacks is given for the first deck that has it."""
    parts = {part.text: part for part in point.parts if part.kind}.values()
    others = all_decks() if found.topics[0] == _CARD_VALUES else ()
    for agreement in (found.agreement, *map(agree, others)):
        kinds = [kind_in(part, agreement.deck, point.language) for part in parts]
        if all(kinds):
            named = tuple(dict.fromkeys(kind.id for kind in kinds if kind))
            assumed = found.assumed if agreement is found.agreement else {}
            return replace(found, agreement=agreement, named=named, assumed=assumed)
    return found


def _is_another_game(retelling: Retelling) -> bool:
    """Other games have turns, skips and points too, so their name outweighs all of that."""
    ours = any(part.kind and part.kind.draw for part in retelling.parts)
    named = not lexicon.grammar("game", retelling.language).isdisjoint(retelling.words)
    in_passing = len(retelling.words) > _TOO_LONG_TO_BE_SURE
    return "other-game" in retelling.concepts and not (ours or named or in_passing)


def _may_stray(retelling: Retelling, topic: str) -> bool:
    """Whether it speaks of shops, software or the like, and of no card or call of ours."""
    moments = retelling.moments
    ours = any(part.kind for part in retelling.parts) or "uno-call" in moments
    return "foreign" in moments and not ours and topic != "choosing-a-deck"
