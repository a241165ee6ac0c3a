"""The addresses of the agreement, gathered from its screens."""

from flask import Blueprint

from referee.rules import house
from referee.rules.decks import all_decks
from referee.web.agreement import (
    card,
    deal,
    differently,
    ending,
    figures,
    rules_text,
    sentence,
    text,
)
from referee.web.core.pages import offer_sentences

blueprint = Blueprint("agreement", __name__)
for screen in (card, deal, differently, figures):
    blueprint.register_blueprint(screen.blueprint)
offer_sentences(blueprint, agreement=text, rules=rules_text, sentence=sentence)


@blueprint.context_processor
def _rules_and_decks() -> dict[str, object]:
    return {"house": house, "decks": all_decks().values(), "ending": ending}
