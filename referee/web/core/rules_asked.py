"""Whose rules a page goes by: a table's, those in its address, or those chosen on this phone."""

from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

from flask import request
from werkzeug import Response

from referee.rules.agreement import Agreement, agree
from referee.rules.decks import DEFAULT_DECK
from referee.rules.house import OPTIONS
from referee.rules.refusal import Refusal
from referee.web.core.cookies import keep, kept
from referee.web.core.gate import visit_if_any

RULE_KEYS = frozenset(("deck", *OPTIONS))
_COOKIE = "referee_rules"
_LONGEST_COOKIE = 4096


def asked_agreement() -> Agreement:
    here = visit_if_any()
    if here:
        return here.game.agreement
    query = asked_rules()
    return agree(query.get("deck", ""), query)


def asked_rules() -> Mapping[str, str]:
    """With no table: an address that names a deck or any rule means just what it says."""
    given = {key: text for key, text in request.values.items() if key in RULE_KEYS}
    return given or phones_rules()


def phones_rules() -> Mapping[str, str]:
    chosen = dict(parse_qsl((kept(_COOKIE) or "")[:_LONGEST_COOKIE]))
    with suppress(Refusal):
        return _departures(agree(chosen.get("deck", ""), chosen))
    return {}


def keep_on_phone(response: Response, agreement: Agreement) -> None:
    keep(response, _COOKIE, urlencode(_departures(agreement)))


def agreement_query(agreement: Agreement) -> dict[str, str]:
    """The query that gives these rules to a page with no table, on this phone."""
    return _departures(agreement) or ({"deck": DEFAULT_DECK} if phones_rules() else {})


def shared_query(agreement: Agreement) -> dict[str, str]:
    """The same for a link that is sent on, which the other phone's own rules must not change."""
    return _departures(agreement) or {"deck": DEFAULT_DECK}


def _departures(agreement: Agreement) -> dict[str, str]:
    deck = {} if agreement.deck_id == DEFAULT_DECK else {"deck": agreement.deck_id}
    keys = agreement.house_keys + (("target",) if "scoring" in agreement.house_keys else ())
    return deck | {key: agreement.rules.text(key) for key in keys}
