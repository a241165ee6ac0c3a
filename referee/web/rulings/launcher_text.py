"""The reasons that read otherwise with a launcher, where nobody draws. By their codes."""

from referee.web.core.language import N_

REASONS = {
    # Calling UNO
    "caught-in-time": N_("It was caught before the next player pressed or played."),
    "caught-too-late": N_("It must be caught before the next player presses or plays."),
    "forced-draw-excuses-nothing": N_(
        "Pressing for a penalty is not a turn, so it could still be caught."
    ),
    "forced-draw-closes": N_("Once the penalty has been pressed for, it is too late to catch."),
    "uno-penalty": N_("Presses for a missed UNO: %(cards)s. They keep whatever comes out."),
    "false-call-costs": N_("Presses for a false UNO or a false accusation: %(cards)s."),
    # Turns
    "draw": N_("The next player presses twice and misses the turn. After that the card is spent."),
    "victim-plays": N_("Whoever presses for a penalty then takes their turn."),
    "victim-misses-turn": N_("Whoever presses for a penalty also misses the turn."),
    "victim-may-stack": N_("Instead of pressing, they may stack a Hit 2 and pass the total on."),
    "opening-goes-back": N_("A Hit-Fire cannot open a round. It goes back into the deck."),
    "opening-draw": N_("The player on the dealer's left presses twice and misses the turn."),
    "opening-draw-then-plays": N_("The player on the dealer's left presses, and then starts."),
    # Plays
    "no-stacking": N_("Penalties do not stack: the launcher must be pressed."),
    "must-stack-or-draw": N_("The penalty comes first. Only a Hit 2 can be stacked on it."),
    **dict.fromkeys(
        ("stacks-same", "stacks-up", "stacks-any"), N_("A Hit 2 may be answered with another.")
    ),
    "no-fixed-size": N_("A Hit-Fire has no fixed size, so it is never part of a stack."),
    "wild-not-deflected": N_("A Skip or Reverse works only against a Hit 2."),
    "begun-to-draw": N_("Whoever has begun to press makes all the presses."),
    "drawn-card-waits": N_("A card from the launcher waits until the next turn."),
    "only-the-drawn-card": N_("After pressing the launcher, no card may be played."),
    "misplay-costs": N_(
        "A wrong card is taken back, and costs the agreed presses too. Once the next player has"
        " played, it stands."
    ),
    # Going out
    "cannot-end-on-action": N_("The last card must be a number. Its holder presses instead."),
    "drawn-cards-score": N_("A last card still takes effect, and any cards shot out are scored."),
    "last-stack-plays-out": N_(
        "Others may stack on a last Hit 2. If it comes round, whoever went out presses, and any"
        " card that comes out brings them back in."
    ),
    "last-swap-unclear": N_(
        "Whether the hands are still traded is not known here. See your leaflet, or agree on it."
    ),
}
