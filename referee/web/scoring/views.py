"""The addresses of scoring, gathered from its screens."""

from flask import Blueprint

from referee.rules import scoring
from referee.web.core.pages import offer_sentences
from referee.web.scoring import (
    clash_text,
    history_text,
    pad,
    photo,
    scoreboard,
    sheet,
    submit,
    text,
)
from referee.web.scoring.board_state import base_now

blueprint = Blueprint("scoring", __name__)
for screen in (scoreboard, pad, photo, submit, sheet):
    blueprint.register_blueprint(screen.blueprint)
offer_sentences(blueprint, scores=text, history=history_text, scoring=scoring, clashes=clash_text)
blueprint.add_app_template_global(base_now)
