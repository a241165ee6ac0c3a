"""All that will count in a game, as one sentence: the ending, and every departure from the box."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.game.names import name_key
from referee.game.state import Player
from referee.rules.agreement import MAX_OWN_RULES, Agreement, OwnCard
from referee.rules.handicaps import Handicap, head_start_kind
from referee.rules.house import HouseRules
from referee.web.agreement import rules_text
from referee.web.agreement.text import the_rest, worth
from referee.web.core.language import _, language, ngettext

# The keys of clauses that are more than one field of the form, or less.
ENDING, OWN_RULE, OWN_CARD = "ending", "own-rule", "own-card"
_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Clause:
    text: str
    # What a form clears to take it away. Empty for what the box says.
    key: str = ""


def in_words(agreement: Agreement, players: Iterable[Player] = ()) -> str:
    """Such as "Classic: first to 200 wins; two teams; Mia: 5 cards.", for a game to be dealt."""
    said = "; ".join(clause.text for clause in clauses(agreement, players))
    return f"{agreement.deck.name(language())}: {said}."


def clauses(agreement: Agreement, players: Iterable[Player] = ()) -> list[Clause]:
    rules, box = agreement.rules, agreement.box
    keys = [key for key in agreement.house_keys if key not in rules_text.ENDING_KEYS]
    is_plain = len(keys) == len(agreement.house_keys)
    found = [Clause(_ending(rules), "" if is_plain else ENDING)]
    found += [Clause(_rule(key, agreement), key) for key in keys]
    found += [
        Clause(_phrase(worth(box.kinds[kind_id].name(language()), points)), f"value-{kind_id}")
        for kind_id, points in agreement.changed_values.items()
    ]
    found += [Clause(_own_card(card), f"{OWN_CARD}:{card.name}") for card in agreement.own_cards]
    # A form that is being filled in can hold more of them than it will accept.
    found += [Clause(_quoted(r), f"{OWN_RULE}:{r}") for r in agreement.own_rules[:MAX_OWN_RULES]]
    found += [Clause(_quoted(r.text), f"pinned-{r.topic}") for r in agreement.pinned_rules]
    if box.named_by_table:
        found.append(Clause(_phrase(the_rest(agreement))))
    elif is_plain and not found[1:]:
        found.append(Clause(_("box rules")))
    for player in players:
        for field, note in handicap_notes(player.handicap, rules).items():
            found.append(Clause(_about(player.name, note), own_field(field, player.name, rules)))
    return found


def starting_total(name: str, total: int, key: str) -> Clause:
    return Clause(_about(name, _("starts on %(total)s", total=total)), key)


def handicap_notes(handicap: Handicap, rules: HouseRules) -> dict[str, str]:
    """By the field that each is about."""
    notes, ahead = {}, abs(handicap.starting_total(rules))
    if handicap.hand_size:
        notes["hand_size"] = ngettext("%(num)s card", "%(num)s cards", handicap.hand_size)
    if ahead and rules.scoring == "wins":
        notes["head_start"] = ngettext("%(num)s win ahead", "%(num)s wins ahead", ahead)
    elif ahead:
        notes["head_start"] = ngettext("%(num)s point ahead", "%(num)s points ahead", ahead)
    if handicap.excused:
        notes["excused"] = _("no UNO penalty")
    return notes


def own_field(field: str, name: str, rules: HouseRules | None = None) -> str:
    """A player's field goes by their name, as seats change. A head start's also by its kind."""
    kind = f"{head_start_kind(rules)}:" if rules and field == "head_start" else ""
    return f"{field}:{kind}{name_key(name)}"


def _ending(rules: HouseRules) -> str:
    ends = [_phrase(end) for end in rules_text.ends(rules)]
    said = _("%(one)s, or %(other)s", one=ends[0], other=ends[1]) if ends[1:] else "".join(ends)
    said = said or _("no end until you stop")
    # A target's words say what is counted, and points won go without saying.
    if rules.scoring == "places" or (
        rules.scoring not in ("winner", "single") and not rules.target
    ):
        return f"{_phrase(_(rules_text.COUNTS[rules.scoring]))}, {said}"
    return said


def _rule(key: str, agreement: Agreement) -> str:
    if rules_text.RULES[key].choices:
        return _phrase(rules_text.label(key, agreement.rules.text(key), agreement.box))
    return _phrase(rules_text.sentence(key, agreement))


def _own_card(card: OwnCard) -> str:
    said = _phrase(worth(card.name, card.points))
    return f"{said}: {_quoted(card.rule)}" if card.rule else said


def _phrase(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:].removesuffix(".")


def _quoted(rule: str) -> str:
    """The app does not judge it, so its start is enough to know it by."""
    start = rule[:_LONGEST_QUOTE].rstrip() + "…" * (len(rule) > _LONGEST_QUOTE)
    return _("“%(rule)s”", rule=start)


def _about(name: str, note: str) -> str:
    return _("%(name)s: %(note)s", name=name, note=note)
