"""“We play it differently”: changing the rule that is on the screen, from that screen."""

from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from referee.game.amendments import change_on_the_spot
from referee.game.events import Amended, Entry
from referee.game.names import tidy
from referee.rulebook.entries import all_entries
from referee.rules.agreement import Agreement, PinnedRule, check_agreement, usual_target
from referee.rules.house import OPTIONS
from referee.rules.refusal import Refusal
from referee.rules.scoring import what_totals_count
from referee.web.agreement import rules_text
from referee.web.core.forms import asked_number, form_key
from referee.web.core.gate import anywhere, visit_if_any
from referee.web.core.pages import own_address, saved_then
from referee.web.core.rules_asked import RULE_KEYS, asked_agreement, keep_on_phone, shared_query

blueprint = Blueprint("differently", __name__)

# What the page that is returned to is told: the amendment's entry, or with no table the old value.
_CHANGED, _WAS = "changed", "was"


@dataclass(frozen=True)
class RuleValue:
    text: str
    label: str
    chosen: bool


@anywhere(blueprint, "/agreement/choose", methods=["POST"])
def choose() -> ResponseReturnValue:
    """The button's `rule` is `key=value`. With no table, the other fields are the rules so far."""
    before, here = asked_agreement(), visit_if_any()
    key, _, text = request.form.get("rule", "").partition("=")
    wanted = _with_own_rule(before) if here and not key else _with_rule(before, key, text)
    if not here:
        was = {} if _WAS in request.form else {_WAS: f"{key}={before.text(key)}"}
        response = saved_then(_back(shared_query(wanted) | was))
        keep_on_phone(response, wanted)
        return response
    amended = change_on_the_spot(here.game, wanted)
    return saved_then(
        _back({_CHANGED: str(here.record(amended, form_key()).id)} if amended else {})
    )


@blueprint.app_template_global()
def rule_values(agreement: Agreement, key: str) -> list[RuleValue]:
    option, current = OPTIONS[key], agreement.text(key)
    offered = {*map(str, option.usual), current, agreement.box.rules.text(key)}
    texts = [*(option.choices or sorted(offered - {""}, key=lambda text: (len(text), text)))]
    texts += [""] * agreement.by_the_box().leaves_to_leaflet(key)
    labels = rules_text.offered(key, texts, current, agreement.box)
    return [RuleValue(text, label, text == current) for text, label in labels.items()]


@blueprint.app_template_global()
def change_to_undo() -> Entry | None:
    """The amendment that led back to this page, for as long as it can be undone."""
    here, entry_id = visit_if_any(), asked_number(_CHANGED)
    newest = here and here.log.to_undo
    return (
        newest if newest and newest.id == entry_id and isinstance(newest.event, Amended) else None
    )


def _with_rule(before: Agreement, key: str, text: str) -> Agreement:
    if key not in OPTIONS:
        raise Refusal("unknown-choice", text=key, choices=OPTIONS)
    taken_back = not text and before.by_the_box().leaves_to_leaflet(key)
    value = getattr(before.box.rules, key) if taken_back else OPTIONS[key].read(text)
    rules = replace(before.rules, **{key: value})
    is_usual = before.rules.target == usual_target(before.box, before.rules)
    if key == "scoring" and what_totals_count(rules) != what_totals_count(before.rules):
        rules = replace(rules, target=usual_target(before.box, rules), round_limit=0)
    elif key == "scoring" and is_usual:
        rules = replace(rules, target=usual_target(before.box, rules))
    check_agreement(wanted := replace(before, rules=rules).stating({key: text}))
    return wanted


def _with_own_rule(before: Agreement) -> Agreement:
    """An entry holds one rule of the table's own. An empty one takes it away."""
    topic, text = request.form.get("topic", ""), tidy(request.form.get("own_rule", ""))
    if topic not in all_entries():
        raise Refusal("out-of-date")
    others = tuple(rule for rule in before.pinned_rules if rule.topic != topic)
    return replace(before, pinned_rules=(*others, PinnedRule(topic, text)) if text else others)


def _back(more: dict[str, str]) -> str:
    back = urlsplit(own_address(request.form.get("back", "")))
    query = [pair for pair in parse_qsl(back.query) if pair[0] not in {*RULE_KEYS, _CHANGED, _WAS}]
    return back._replace(query=urlencode([*query, *more.items()])).geturl()
