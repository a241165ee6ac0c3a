"""What a story fills in for the referee. A person checks it, so it need only be mostly right."""

import pytest

from referee.rulebook.asking.disputes import dispute_told
from referee.rulebook.asking.plays import bottom_first, cards_named
from referee.rulebook.asking.replies import replies
from referee.rulebook.asking.retelling import retell
from referee.rulebook.asking.understanding import understand
from referee.rules.agreement import agree
from referee.web.rulings.cards import spelled


def filled_in(question, table):
    found = understand(question, table)
    ruling, answers = dispute_told(found.story, replies(found, "en")[0])
    texts = {key: each if isinstance(each, str) else spelled(each) for key, each in answers.items()}
    return " ".join([ruling, *(f"{key}={texts[key]}" for key in sorted(texts))])


@pytest.mark.parametrize(
    ("question", "deck", "told"),
    [
        ("red 7 on blue 8?", "classic", "play card=red 7 top=blue 8"),
        ("можно жёлтую шестёрку на синюю девятку", "classic", "play card=yellow 6 top=blue 9"),
        ("can a skip block a +2", "classic", "play card=skip top=draw-two"),
        ("red +4 on a green +2", "no-mercy", "play card=red draw-four top=green draw-two"),
        ("can I answer a skip with a skip", "classic", "play card=skip top=skip"),
        ("can I go out on a wild", "classic", "play card=wild last=yes"),
        ("can I play 2 cards in a turn", "classic", "play"),
        (
            "он положил красную 7 а потом он положил синюю 7",
            "classic",
            "play also=blue 7 card=red 7",
        ),
        ("the first card is a reverse", "classic", "first-card card=reverse"),
        (
            "dad forgot uno and mom already played",
            "classic",
            "missed-uno called=never next=started",
        ),
        ("I challenged his wild draw color", "flip", "draw-four card=wild-draw-color"),
        (
            "the stack was 8 and I challenged the last +4",
            "classic",
            "draw-four card=wild-draw-four pending=8",
        ),
        (
            "he put a +4 on green, I already drew, can I challenge",
            "classic",
            "draw-four card=wild-draw-four color=green drew=yes",
        ),
    ],
)
def test_a_story_opens_its_ruling_with_what_it_told(question, deck, told):
    assert filled_in(question, agree(deck)) == told


# {new} is played onto {old}. Owners, tenses and the order of the words vary.
SENTENCES = [
    "{new} on {old}",
    "на {old} можно {new}?",
    "he played {old}, can i answer with {new}",
    "мне кинули {old}, могу {new}?",
    "after a {old} can I play a {new}",
    "I have a {new}, can I put it on a {old}",
    "the top card is a {old}, can I play my {new}",
    *(
        f"{who} {verb} a {{new}} {onto} {whose} {{old}}"
        for who, whose in (("he", "my"), ("I", "his"), ("she", "a"), ("my dad", "her"))
        for verb in ("put", "played", "just threw")
        for onto in ("on", "on top of", "after")
    ),
    *(
        f"can {who} play {{new}} on {whose} {{old}}"
        for who, whose in (("he", "my"), ("I", "their"))
    ),
    "on my {old} he put a {new}",
    "I played a {old} and he put a {new} on it",
    "I played a {old}, he played a {new}",
    "he played a {old} on me, can I play a {new}",
    "he played a {old} then I played a {new}",
    "he played a {new} after I played a {old}",
    "after I played a {old} she put down a {new}",
    "he answered my {old} with a {new}",
    "she put a {old}, can I put my {new} on top",
    "I have a {new} and he played a {old} on me",
    *(
        shape.format(who=who, verb=verb, whose=whose, new="{new}", old="{old}")
        for who, verb, whose in (
            ("он", "положил", "мою"),
            ("я", "кинул", "его"),
            ("она", "кладёт", "мою"),
            ("я", "кладу", "её"),
        )
        for shape in (
            "{who} {verb} {new} на {whose} {old}",
            "на {whose} {old} {who} {verb} {new}",
            "{who} на {whose} {old} {verb} {new}",
        )
    ),
    "я положил {old}, а он {new}",
    "я кинул {old}, он положил сверху {new}",
    "он положил {old}, можно сверху {new}?",
    "он ответил {new} на мою {old}",
    "он положил {new} поверх моей {old}",
    "после моей {old} он положил {new}",
    "у меня {new}, сверху лежит {old}",
]


@pytest.mark.parametrize(("new", "old"), [(2, 4), (4, 2)])
def test_the_order_survives_owners_tenses_and_word_order(new, old):
    def order(sentence):
        named = cards_named(retell(sentence.format(new=f"+{new}", old=f"+{old}")), agree().deck)
        return tuple(card.kind.draw for card in bottom_first(*named))

    assert [sentence for sentence in SENTENCES if order(sentence) != (old, new)] == []
