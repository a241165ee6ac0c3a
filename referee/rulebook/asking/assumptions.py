"""House rules that a question states in passing: "We play that +2 stacks", "stacking is on"."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from referee.rulebook.asking import lexicon
from referee.rulebook.asking.moments import patterns, shows
from referee.rulebook.asking.retelling import Retelling, retell
from referee.rulebook.asking.story import Sentence, Story, subject
from referee.rules.agreement import Agreement, check_agreement, usual_target
from referee.rules.refusal import Refusal


@dataclass(frozen=True)
class Assumed:
    # The agreement with those rules in it.
    agreement: Agreement
    # The options on which the question departs from the agreement, as forms spell them.
    rules: Mapping[str, str]
    # The story without the clauses that state rules.
    rest: Story


def assume(story: Story, agreement: Agreement, ignore: Collection[str] = ()) -> Assumed:
    """Nothing is assumed where the question is whether the stated rule is right."""
    nothing, language = Assumed(agreement, {}, story), story.whole.language
    stated: dict[str, list[str]] = {}
    rest = []
    for sentence in story.sentences:
        found, others = _rules_in(sentence)
        stated |= found
        rest.append(Sentence(others, retell(others, language)) if found else sentence)
    left = Story(tuple(sentence for sentence in rest if sentence.retelling.stems))
    if not stated or not left.sentences or _asks_about_the_rule(left):
        stated, left = {}, story
    if "stack-challenged" in story.whole.moments:
        # Whoever challenged a stack plays with stacking.
        stated.setdefault("stacking", ["any", "same", "up"])
    rules = {
        key: values[0]
        for key, values in stated.items()
        if key in agreement.box.options and key not in ignore and agreement.text(key) not in values
    }
    try:
        return Assumed(_with(agreement, rules), rules, left)
    except Refusal:
        return nothing


def _rules_in(sentence: Sentence) -> tuple[dict[str, list[str]], str]:
    """The rules that a sentence states, and the rest of it."""
    language, others = sentence.retelling.language, []
    found: dict[str, list[str]] = {}
    we_play, not_we_play = (lexicon.any_of(role, language) for role in ("we_play", "not_we_play"))
    marked = bool(we_play.search(sentence.text)) and not not_we_play.search(sentence.text)
    clauses = _clauses(sentence.text, language)
    # In «тяни дальше, пока не подойдёт?» it is the whole sentence that asks.
    sets_scene = not sentence.asks or any(map(lexicon.any_of("asks", language).match, clauses))
    for text in clauses:
        clause = Sentence(text, retell(text, language) if clauses[1:] else sentence.retelling)
        named = lexicon.any_of("with_a_rule", language).fullmatch(text)
        states = named or (marked and we_play.match(text)) or (sets_scene and _is_general(clause))
        rules = dict(_stated(clause.retelling)) if states else {}
        found |= rules
        others += [] if rules else [text]
    someone = lexicon.any_of("someone", language)
    if marked and not (found or sentence.asks or someone.search(sentence.text)):
        # "We let you steal a turn, anybody with the same card can put it down."
        return dict(_stated(sentence.retelling)), ""
    return found, " ".join(others)


def _clauses(text: str, language: str | None) -> list[str]:
    """Cut after punctuation, before "we play that", around "with stacking" and at "can I"."""
    we_play = list(lexicon.any_of("we_play", language).finditer(text))
    cuts = {found.start() for found in lexicon.any_of("turns_to_asking", language).finditer(text)}
    cuts |= {found.end() for found in re.finditer(r"[,;:](?![^(]*\))", text)}
    for found in we_play:
        # «Играем так, что…» is one clause.
        cuts = (cuts - {*range(found.start(), found.end() + 3)}) | {found.start()}
    for found in lexicon.any_of("with_a_rule", language).finditer(text):
        cuts |= {*found.span()}
    starts = sorted({0, *cuts})
    clauses = (text[start:end].strip() for start, end in pairwise([*starts, len(text)]))
    return list(filter(None, clauses))


def _is_general(clause: Sentence) -> bool:
    """Whether it says how the game goes, as "stacking is on" does, and not what someone did."""
    parts = clause.retelling.parts
    said = {part.concept for part in parts if not part.kind}
    plain = said.isdisjoint(("me", "them", "nobody", "think", "leaflet", "official", "tweet"))
    return plain and not clause.asks and not said <= {"", "on", "hue", "play", "after", "just"}


def _stated(clause: Retelling) -> Iterator[tuple[str, list[str]]]:
    """Each option that it speaks of, with the values that would fit, the likeliest first."""
    off = lexicon.grammar("switched_off", clause.language)
    concepts = [c for part in clause.parts if (c := "not" if part.text in off else part.concept)]
    for key, readings in patterns("assumptions").items():
        for values, ways in readings.items():
            if shows(ways, concepts, clause.moments):
                yield key, values.split()
                break
    # In "one of us never says uno", the number counts no cards.
    parts = clause.parts if {"card", "draw", "penalty"} & {*clause.concepts} else ()
    numbers = [part.text for part in parts if part.text.isdecimal()]
    numbers += [str(part.number) for part in parts if part.number is not None]
    if len(set(numbers)) == 1 and "no-call" in clause.moments and "draw-card" not in clause.moments:
        yield "uno_penalty", numbers[:1]


def _asks_about_the_rule(rest: Story) -> bool:
    if not subject(rest.whole) and not {"must", "play"} <= {*rest.whole.concepts}:
        return True
    doubt = lexicon.any_of("by_the_box", rest.whole.language)
    return any(sentence.asks and doubt.search(sentence.text) for sentence in rest.sentences)


def _with(agreement: Agreement, texts: Mapping[str, str]) -> Agreement:
    if not texts:
        return agreement
    rules = agreement.rules.changed(texts)
    if "scoring" in texts:
        rules = replace(rules, target=usual_target(agreement.box, rules))
    check_agreement(changed := replace(agreement, rules=rules).stating(texts))
    return changed
