"""The rulebook: its contents, one entry, the guides, and everything on one page."""

from functools import partial
from typing import Any

from flask import Blueprint, abort, render_template

from referee.rulebook.answers import Answer, answer, particulars
from referee.rulebook.asking.replies import is_for_two, own_rules_about
from referee.rulebook.commonest import ShortAnswer, commonest
from referee.rulebook.contents import contents, words_in_other_languages
from referee.rulebook.entries import all_entries
from referee.rulebook.guides import card_guide, suits
from referee.rules.agreement import Agreement, agree
from referee.rules.decks import all_decks
from referee.web.core.gate import anywhere, visit_if_any
from referee.web.core.language import language
from referee.web.core.pages import offer_sentences
from referee.web.core.rules_asked import asked_agreement
from referee.web.rulebook import ask, links, text

blueprint = Blueprint("rulebook", __name__)
blueprint.register_blueprint(ask.blueprint)
blueprint.add_app_template_global(links.rules_url)
blueprint.add_app_template_global(links.ruling_url)
offer_sentences(blueprint, ask=text)

MOST_ASKED = 4
# Entries that are laid out as a guide when they have the page to themselves.
_GUIDES = {
    "how-to-play": "rulebook/steps.html",
    "common-mistakes": "rulebook/steps.html",
    "choosing-a-deck": "rulebook/decks.html",
}


@anywhere(blueprint, "/rules")
def index() -> str:
    agreement = asked_agreement()
    ours, others = contents(agreement, language())
    relevant = {each.id for chapter in ours for each in chapter.entries}
    most_asked = [each for each in all_entries().values() if each.id in relevant][:MOST_ASKED]
    return _page("rulebook/index.html", agreement, ours=ours, others=others, most_asked=most_asked)


@anywhere(blueprint, "/rules/<topic>")
def entry(topic: str) -> str:
    if topic not in all_entries():
        abort(404)
    agreement = asked_agreement()
    template = _GUIDES.get(topic, "rulebook/entry.html")
    said = _answer(topic, agreement)
    return _page(template, agreement, answer=said, cases=particulars(said, language()), suits=suits)


@anywhere(blueprint, "/rules/cards")
@anywhere(blueprint, "/rules/cards/<of>")
def cards(of: str | None = None) -> str:
    """`of` shows another deck's cards without leaving the table or its rules."""
    agreement = asked_agreement()
    if of is not None and of not in all_decks():
        abort(404)
    shown = agree(of) if of and of != agreement.deck_id else agreement
    guide = card_guide(shown, language())
    return _page("rulebook/cards.html", agreement, deck=shown.deck, guide=guide)


@anywhere(blueprint, "/rules/all")
def everything() -> str:
    agreement = asked_agreement()
    ours, others = contents(agreement, language())
    answers = {topic: _answer(topic, agreement) for topic in all_entries()}
    return _page(
        "rulebook/all.html",
        agreement,
        chapters=ours + others,
        answers=answers,
        cases={topic: particulars(said, language()) for topic, said in answers.items()},
        other_words=partial(words_in_other_languages, language=language()),
    )


@blueprint.app_template_global()
def commonest_answers(agreement: Agreement) -> list[ShortAnswer]:
    return commonest(agreement, language())


@blueprint.app_template_global()
def own_rules_on(said: Answer) -> list[str]:
    return own_rules_about(said.topic, said.asked, language())


@blueprint.app_template_global()
def rule_title(topic: str) -> str:
    return all_entries()[topic].title(language())


def _answer(topic: str, agreement: Agreement) -> Answer:
    here = visit_if_any()
    return answer(topic, agreement, language(), is_for_two(here.game if here else None))


def _page(template: str, agreement: Agreement, **context: Any) -> str:
    return render_template(template, agreement=agreement, decks=all_decks().values(), **context)
