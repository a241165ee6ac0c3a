"""The referee's addresses. Each shows the next question, the verdict, or why there is none."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.rules.agreement import Agreement, agree
from referee.rules.refusal import Refusal
from referee.store.phones import Role
from referee.web.core.forms import flag
from referee.web.core.gate import TABLE, anywhere, needs, visit_if_any
from referee.web.core.pages import offer_sentences, wants_json
from referee.web.core.refusals import add_messages, explain
from referee.web.core.rules_asked import (
    agreement_query,
    asked_agreement,
    asked_rules,
    keep_on_phone,
)
from referee.web.rulings import recording, refusals, text
from referee.web.rulings.dispute import Dispute
from referee.web.rulings.forms import ChallengedHandForm, PhoneRulesForm, phone_rules_form
from referee.web.rulings.hand import with_hand_judged
from referee.web.rulings.hearing import Question
from referee.web.rulings.queries import check_keys, hear, open_dispute, open_dispute_at_table
from referee.web.rulings.registry import RULINGS
from referee.web.rulings.verdict import render_verdict

blueprint = Blueprint("referee", __name__)
offer_sentences(blueprint, rulings=text)
add_messages(refusals.MESSAGES)


@blueprint.context_processor
def _for_templates() -> dict[str, object]:
    return {"RULINGS": RULINGS, "already_recorded": recording.already_recorded}


@anywhere(blueprint, "/referee", strict_slashes=False)
def index() -> str:
    agreement = asked_agreement()
    return _index_page(agreement, None if visit_if_any() else phone_rules_form(agreement))


@blueprint.post("/referee/rules")
def keep_rules() -> ResponseReturnValue:
    # The form was made for the rules in its address, which are not yet those that it sends.
    shown = agree(request.args.get("deck", ""), request.args)
    form = phone_rules_form(shown)
    if form.validate():
        with form.catching_refusals():
            response = redirect(url_for(".index"), 303)
            keep_on_phone(response, form.agreement())
            return response
    return _index_page(shown, form), form.status


# It takes a post only to keep a hand out of addresses, so watchers may send one too.
@anywhere(blueprint, "/referee/draw-four", methods=["GET", "POST"])
@needs(Role.WATCHER)
def draw_four() -> ResponseReturnValue:
    dispute, entering = _open("draw-four", "hand", "enter"), request.args.get("enter", "")
    if entering not in ("", "hand"):
        raise Refusal("unknown-choice", "enter", text=entering, choices=("hand",))
    if not RULINGS[dispute.topic].is_heard(dispute.agreement):
        return _rule(dispute)
    if request.method == "POST" or "hand" in request.args:
        return _judge_hand(dispute)
    return _hand_page(dispute) if entering and not dispute.scripted else _rule(dispute)


def _view_of(topic: str) -> Callable[[], ResponseReturnValue]:
    return lambda: _rule(_open(topic))


for _topic in RULINGS.keys() - {"draw-four"}:
    anywhere(blueprint, f"/referee/{_topic}", endpoint=_topic.replace("-", "_"))(_view_of(_topic))

blueprint.get(f"{TABLE}/referee/recorded/<int:entry>")(recording.recorded)
blueprint.post(f"{TABLE}/referee/recorded/<int:entry>/undo")(recording.undo)


def _index_page(agreement: Agreement, form: PhoneRulesForm | None) -> str:
    here = visit_if_any()
    return render_template(
        "rulings/index.html",
        agreement=agreement,
        setting=here.pin if here else agreement_query(agreement),
        kinds=[kind for kind in RULINGS.values() if kind.suits(agreement)],
        form=form,
    )


def _open(topic: str, *private: str) -> Dispute:
    query, scripted = request.values, wants_json()
    check_keys(topic, query, scripted, private)
    if here := visit_if_any():
        dispute = open_dispute_at_table(topic, query, here.game)
        return replace(dispute, setting=here.pin, scripted=scripted)
    dispute = open_dispute(topic, query, asked_rules())
    setting = {**agreement_query(dispute.agreement), **dispute.setting}
    return replace(dispute, setting=setting, scripted=scripted)


def _rule(dispute: Dispute) -> ResponseReturnValue:
    # Answers that Ask filled in decide nothing until a person has seen them. A correction keeps
    # `check` in its address, so only the last tap leads on.
    checks = flag(request.args.get("check", ""), "check") and not dispute.scripted
    kept = {key: request.args[key] for key in ("check", "assumed") if key in request.args}
    shown = replace(dispute, setting={**dispute.setting, **kept}) if checks else dispute
    try:
        hearing = hear(dispute)
    except Refusal as refusal:
        return _refused(shown, refusal)
    step = hearing.step
    if checks:
        return render_template(
            "rulings/check.html",
            dispute=shown,
            hearing=hear(shown),
            question=step if isinstance(step, Question) else None,
            verdict_url=dispute.link(),
        )
    if isinstance(step, Question):
        if dispute.scripted:
            raise Refusal("answer-needed", step.key, text=step.key)
        return render_template(
            "rulings/question.html", dispute=dispute, hearing=hearing, question=step
        )
    if dispute.scripted:
        # With a launcher, the counts in it are presses.
        return dict(step.json) | ({"launcher": True} if dispute.agreement.box.launcher else {})
    return render_verdict(dispute, hearing, step, dispute.agreement)


def _refused(dispute: Dispute, refusal: Refusal) -> ResponseReturnValue:
    if dispute.scripted:
        raise refusal
    mend = dispute.link(**{refusal.field: None}) if refusal.field in dispute.answers else None
    message = explain(refusal)
    return render_template("rulings/refused.html", dispute=dispute, message=message, mend=mend), 422


def _judge_hand(dispute: Dispute) -> ResponseReturnValue:
    entered = request.values.getlist("hand")
    try:
        judged = with_hand_judged(dispute, entered)
    except Refusal as refusal:
        if dispute.scripted or refusal.field not in ("hand", "color"):
            return _refused(dispute, refusal)
        return _hand_page(dispute, entered, refusal)
    return _rule(judged) if dispute.scripted else redirect(judged.link(), 303)


def _hand_page(
    dispute: Dispute, entered: Sequence[str] = (), fault: Refusal | None = None
) -> ResponseReturnValue:
    try:
        form = ChallengedHandForm(dispute, entered)
    except Refusal as refusal:
        return _refused(dispute, refusal)
    if fault:
        form.add_error(explain(fault), fault.field)
    page = render_template("rulings/hand.html", dispute=dispute, form=form)
    response = make_response(page, form.status)
    # Back from the verdict must not show the hand to whoever holds the phone next.
    response.headers["Cache-Control"] = "no-store"
    return response
