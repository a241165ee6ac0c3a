"""The house rules that read otherwise with a launcher, where nobody draws.

Each holds the parts of its `RuleWords` that differ. A choice that is left out stays as it is.
"""

from collections.abc import Mapping
from typing import Any

from referee.web.core.language import N_, ngettext

_STACKS = (N_("Hit 2s stack"), N_("A Hit 2 stacks on a Hit 2, and the presses add up."))

RULES: Mapping[str, Mapping[str, Any]] = {
    "stacking": {
        "question": N_("Do Hit 2s stack?"),
        "choices": {
            "off": (N_("No stacking"), N_("No Hit 2 on a Hit 2: you press twice.")),
            **dict.fromkeys(("same", "up", "any"), _STACKS),
        },
    },
    "uno_penalty": {
        "name": N_("Presses for a missed UNO"),
        "question": N_("How many presses for a missed UNO?"),
        "counted": lambda n: ngettext(
            "A missed UNO costs %(num)s press.", "A missed UNO costs %(num)s presses.", n
        ),
    },
    "must_play": {
        "choices": {
            "no": (
                N_("You may hold a card back"),
                N_("You may press even when you hold a card that fits."),
            ),
        },
    },
    "deflect": {
        "name": N_("Turning a Hit 2 away"),
        "question": N_("Can Skip or Reverse turn a Hit 2 away?"),
        "choices": {
            "no": (N_("Nothing deflects a Hit 2"), N_("No Skip or Reverse stops a Hit 2.")),
            "yes": (
                N_("A Skip or Reverse deflects a Hit 2"),
                N_("On a red Hit 2, a red Skip passes it on and a red Reverse sends it back."),
            ),
        },
    },
    "end_on_action": {
        "choices": {
            "no": (
                N_("Go out only on a number"),
                N_("Your last card must be a number; with any other, you press."),
            ),
        },
    },
    "forced_draw_closes": {
        "question": N_("You play a Hit 2 and forget UNO. How long can you be caught?"),
        "choices": {
            "no": (
                N_("Catch UNO until the next turn starts"),
                N_("A missed UNO can still be caught after the victim of a Hit 2 has pressed."),
            ),
            "yes": (
                N_("Catch UNO until the victim presses"),
                N_("Once the victim of a Hit 2 has pressed, a missed UNO cannot be caught."),
            ),
        },
    },
    "false_call_penalty": {
        "name": N_("Presses for a false call"),
        "question": N_("How many presses for a false UNO or a false accusation?"),
        "advice": N_("A press or two quiets a table that shouts just in case."),
        "counted": lambda n: ngettext(
            "A false UNO or a false accusation costs %(num)s press.",
            "A false UNO or a false accusation costs %(num)s presses.",
            n,
        ),
    },
    "victim_plays": {
        "question": N_("Do you still play after pressing for a Hit 2?"),
        "advice": N_("Nobody sits out turn after turn. Kind to children."),
        "choices": {
            "no": (
                N_("Press for a penalty and miss your turn"),
                N_("Whoever presses for a penalty also misses the turn."),
            ),
            "yes": (
                N_("Press for a penalty, then play"),
                N_("Whoever presses for a penalty then takes their turn."),
            ),
        },
    },
    "last_card_stack": {
        "advice": N_("Playing it out can pull a winner back in. It matters only if Hit 2s stack."),
        "choices": {
            "plays-out": (
                N_("Stack on a last card too"),
                N_(
                    "Others may stack on a last Hit 2. If it comes round, whoever went out presses,"
                    " and any card that comes out brings them back in."
                ),
            ),
        },
    },
    "misplay_penalty": {
        "name": N_("Presses for a wrong card"),
        "question": N_("How many presses for a wrong or out-of-turn card?"),
        "advice": N_("A press or two keeps a fast table careful. Leave it at 0 with beginners."),
        "counted": lambda n: ngettext(
            "A wrong card is taken back, and costs %(num)s press.",
            "A wrong card is taken back, and costs %(num)s presses.",
            n,
        ),
    },
}
