"""An agreement as sentences to read aloud."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.rules.agreement import Agreement, OwnCard
from referee.rules.cards import Kind
from referee.rules.house import ALWAYS_ASKED, OPTIONS, PLAY_KEYS
from referee.web.agreement import rules_text as house_rules
from referee.web.core.language import _, isolated, language, ngettext


@dataclass(frozen=True)
class Departure:
    text: str
    note: str = ""


def rule(key: str, agreement: Agreement) -> str:
    return house_rules.sentence(key, agreement)


def departures(agreement: Agreement) -> list[Departure]:
    """What someone who knows only the box must be told."""
    box = agreement.box
    found = [
        Departure(rule(key, agreement), _by_the_box(key, agreement)) for key in agreement.play_keys
    ]
    found += [
        Departure(
            worth(box.kinds[kind_id].name(language()), points),
            _("The box: %(rule)s", rule=box.kinds[kind_id].points),
        )
        for kind_id, points in agreement.changed_values.items()
    ]
    found += [Departure(own_card(card), _("Our own card")) for card in agreement.added_cards]
    return found + [Departure(text, _("Our own rule")) for text in _own_rules(agreement)]


def _by_the_box(key: str, agreement: Agreement) -> str:
    if not agreement.box.rules_known:
        return ""
    return _("The box: %(rule)s", rule=rule(key, agreement.by_the_box()))


def own_card(card: OwnCard, with_rule: bool = True) -> str:
    return f"{worth(card.name, card.points)} {card.rule * with_rule}".strip()


def box_cards(agreement: Agreement) -> list[str]:
    """The cards with which a table has described its box."""
    return [own_card(card) for card in agreement.own_cards if card not in agreement.added_cards]


def the_rest(agreement: Agreement) -> str:
    if not agreement.box.rules_known:
        return _("The leaflet in the box decides everything else.")
    if agreement.box.named_by_table:
        return _("Everything else is as in classic UNO.")
    return _("Everything else is as in the box.")


def as_in_the_box(agreement: Agreement, always_asked: bool) -> list[str]:
    """The unchanged rules: either the three that every table is asked, or all the others."""
    box = agreement.box
    unchanged = set(PLAY_KEYS) - set(agreement.house_keys) if box.rules_known else set()
    first = []
    if box.launcher and always_asked:
        first = [
            _("Nobody draws: with no play, press the launcher once, and your turn ends."),
            _("There is no Wild Draw Four, and so no challenge."),
        ]
    return first + [
        rule(key, agreement)
        for key in agreement.box.options
        if key in unchanged and (key in ALWAYS_ASKED) == always_asked
    ]


def deck_name(agreement: Agreement) -> str:
    name = isolated(agreement.deck.name(language()))
    return f"{name} ×{agreement.packs}" if agreement.packs > 1 else name


def headline(agreement: Agreement) -> str:
    count = agreement.departures
    rules = (
        ngettext("%(num)s house rule", "%(num)s house rules", count) if count else _("box rules")
    )
    return f"{deck_name(agreement)}, {rules}"


def how_to_win(agreement: Agreement) -> str:
    keys = [key for key in ("scoring", "teams") if key in agreement.house_keys]
    if agreement.rules.scoring == "single":
        keys = [key for key in keys if key != "scoring"]
    return " ".join([house_rules.goal(agreement.rules), *(rule(key, agreement) for key in keys)])


def as_text(agreement: Agreement) -> str:
    lines = box_cards(agreement) + [each.text for each in departures(agreement)]
    lines += as_in_the_box(agreement, True)
    top = f"UNO: {headline(agreement)}. {how_to_win(agreement)}"
    return "\n".join([top, *(f"• {line}" for line in lines), the_rest(agreement)])


def changes(before: Agreement, after: Agreement) -> list[str]:
    """What an amendment altered, each from what to what."""
    lines, keys = [], [key for key in OPTIONS if before.text(key) != after.text(key)]
    if (before.deck_id, before.box_name) != (after.deck_id, after.box_name):
        lines.append(_change(_("Deck"), before.deck.name(language()), after.deck.name(language())))
        # What merely follows the new box goes without saying.
        keys = [key for key in keys if key in (*before.house_keys, *after.house_keys)]
    for key in keys:
        old, new = (house_rules.label(key, each.text(key), each.box) for each in (before, after))
        lines.append(_change(house_rules.name(key, after.box), old, new))
    return lines + _changed_cards(before, after) + _changed_own_rules(before, after)


def typing_hint(agreement: Agreement) -> str:
    """For the field that a hand is typed into."""
    return _("7 skip +2, or a total") if agreement.box.rules_known else _("Points, or a total")


def draw_cards(kinds: Iterable[Kind]) -> str:
    """The cards that, played last, add to the hands being counted."""
    return " / ".join(house_rules.short_name(kind) for kind in kinds if kind.adds_cards)


def _changed_cards(before: Agreement, after: Agreement) -> list[str]:
    revalued = before.changed_values | after.changed_values
    lines = [
        _change(kind.name(language()), before.points[kind.id], after.points[kind.id])
        for kind in after.box.kinds.values()
        if kind.id in revalued and before.points.get(kind.id) not in (None, after.points[kind.id])
    ]
    old, new = ({card.name: card.points for card in each.own_cards} for each in (before, after))
    for name in old | new:
        if old.get(name) != new.get(name):
            lines.append(_change(name, old.get(name, _("None")), new.get(name, _("None"))))
    return lines


def _changed_own_rules(before: Agreement, after: Agreement) -> list[str]:
    old, new = (
        [*_own_rules(each), *(f"{card.name}: {card.rule}" for card in each.own_cards if card.rule)]
        for each in (before, after)
    )
    dropped = [_("Rule dropped: “%(rule)s”", rule=text) for text in old if text not in new]
    return dropped + [_("Rule added: “%(rule)s”", rule=text) for text in new if text not in old]


def _change(what: str, old: object, new: object) -> str:
    return _("%(what)s: %(old)s → %(new)s.", what=what, old=old, new=new)


def _own_rules(agreement: Agreement) -> list[str]:
    return [*agreement.own_rules, *(pinned.text for pinned in agreement.pinned_rules)]


def worth(card: str, points: int) -> str:
    return ngettext(
        "“%(card)s” is worth %(num)s point.",
        "“%(card)s” is worth %(num)s points.",
        points,
        card=card,
    )
