"""The challenged hand, and the rules to go by with no table."""

from collections.abc import Sequence
from dataclasses import replace

from wtforms import SelectChoice

from referee.rules.agreement import Agreement, agree
from referee.rules.cards import Card
from referee.rules.decks import all_decks
from referee.rules.house import OPTIONS, Affects, keys_affecting
from referee.web.agreement import rules_text
from referee.web.core.forms import AppForm, ChoiceField, LineField, SegmentsField
from referee.web.core.language import N_, _, language
from referee.web.core.rules_asked import shared_query
from referee.web.rulings.cards import spelled
from referee.web.rulings.dispute import Dispute
from referee.web.rulings.draw_four import challenge_title, read_challenge
from referee.web.rulings.text import color_name


class ChallengedHandForm(AppForm):
    """Cards that are ticked are sent as `hand` too."""

    color = SegmentsField(N_("The color in play before the card"))
    hand = LineField(N_("Type the hand, or tap its cards"))

    def __init__(self, dispute: Dispute, entered: Sequence[str] = ()) -> None:
        # The color is this form's to ask, so one that is not understood must not refuse the page.
        answers = {key: text for key, text in dispute.answers.items() if key != "color"}
        challenge, read = read_challenge(replace(dispute, answers=answers))
        kinds, colors = dispute.agreement.deck.sides[read.side], read.side.colors
        cards = [[Card(kind, color) for kind in kinds if not kind.wild] for color in colors]
        cards.append([Card(kind) for kind in kinds if kind.wild])
        # A row for each color and one for the wilds, each card under the text that it posts.
        self.rows = [{spelled(card): card for card in row} for row in cards if row]
        self.ticked = {text for text in entered if any(text in row for row in self.rows)}
        self.title = challenge_title(challenge)
        self.action = dispute.link(color=None)
        typed = ", ".join(text for text in entered if text and text not in self.ticked)
        super().__init__(formdata=None, color=dispute.answers.get("color"), hand=typed)
        self.color.choices = [SelectChoice(color.value, color_name(color)) for color in colors]


class PhoneRulesForm(AppForm):
    deck = ChoiceField(N_("Deck"))

    def agreement(self) -> Agreement:
        return agree(self.deck.data or "", {field.name: field.data or "" for field in self})


def phone_rules_form(agreement: Agreement) -> PhoneRulesForm:
    """A field for each rule that can change a ruling, and for any other that is set already."""

    class WithRules(PhoneRulesForm):
        pass

    box, chosen = agreement.box, shared_query(agreement)
    for key, option in OPTIONS.items():
        decides = key in keys_affecting(Affects.RULINGS) and key in box.options
        if decides or key in chosen:
            texts = option.texts if decides else (chosen[key],)
            choices = [SelectChoice(text, rules_text.label(key, text, box)) for text in texts]
            choices.insert(0, SelectChoice("", _("As in the box")))
            setattr(WithRules, key, ChoiceField(rules_text.question(key, box), choices=choices))
    form = WithRules(data=chosen | {"deck": box.id})
    form.deck.choices = [SelectChoice(d.id, d.name(language())) for d in all_decks().values()]
    return form
