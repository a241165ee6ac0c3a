"""Each house rule in plain words: its question, its choices, and whom it suits.

`%(small)s`, `%(big)s` and `%(judged)s` stand for a deck's own cards; see `example_cards`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from referee.rulebook.answers import agreed_rule
from referee.rules.agreement import Agreement
from referee.rules.cards import Kind
from referee.rules.decks import Deck
from referee.rules.house import NONE, PLAY_KEYS, HouseRules
from referee.rules.scoring import lowest_wins
from referee.web.agreement import launcher_text
from referee.web.core.language import N_, _, language, ngettext


@dataclass(frozen=True)
class RuleWords:
    # Its name in a list or in the history.
    name: str
    question: str
    advice: str
    # For each named value, an answer that also stands alone, and a sentence to read aloud.
    choices: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # For a number, its sentence. `nothing` is the one for 0, or for none.
    counted: Callable[[int], str] | None = None
    nothing: str = ""


RULES: Mapping[str, RuleWords] = {
    "stacking": RuleWords(
        N_("Stacking"),
        N_("Do draw cards stack?"),
        N_("Stacks hit harder but do not drag a round out. Good for drama, hard on children."),
        {
            "off": (
                N_("No stacking"),
                N_("No %(small)s on a %(small)s: you draw and miss your turn."),
            ),
            "same": (
                N_("Stack the same card"),
                N_("%(small)s stacks on %(small)s and %(big)s on %(big)s, but they never mix."),
            ),
            "up": (
                N_("Stack the same or bigger"),
                N_("Draw cards stack upward: %(big)s on %(small)s, but not %(small)s on %(big)s."),
            ),
            "any": (
                N_("Stack any draw card"),
                N_("Any draw card stacks on any other, even %(small)s on %(big)s."),
            ),
        },
    ),
    "uno_penalty": RuleWords(
        N_("Cards for a missed UNO"),
        N_("How many cards for a missed UNO?"),
        N_("Two is a nudge and four is a real setback. Go low with beginners."),
        counted=lambda n: ngettext(
            "A missed UNO costs %(num)s card.", "A missed UNO costs %(num)s cards.", n
        ),
        nothing=N_("A missed UNO costs nothing."),
    ),
    "multiples": RuleWords(
        N_("Equal cards together"),
        N_("Several cards in one turn?"),
        N_("Empties hands sooner and rewards saving pairs. Suits a quick game."),
        {
            "off": (N_("One card a turn"), N_("One card a turn, even with two red 7s.")),
            "identical": (
                N_("Identical cards together"),
                N_("Two red 7s go together, but not a red and a blue 7."),
            ),
            "same-number": (
                N_("Equal numbers together"),
                N_("Equal numbers go together: a red 7 with a blue 7."),
            ),
        },
    ),
    "draw": RuleWords(
        N_("With no play, draw"),
        N_("What if you have nothing to play?"),
        N_("Drawing on can swell a hand in one unlucky turn. Suits players with time to spare."),
        {
            "one": (N_("Draw one card"), N_("With nothing to play, draw one card.")),
            "until-playable": (
                N_("Draw until a card fits"),
                N_("With nothing to play, draw until a card fits."),
            ),
        },
    ),
    "must_play": RuleWords(
        N_("Must play"),
        N_("Must you play if you can?"),
        N_("Stops anyone sitting on a wild, and takes away a choice. Easy to teach to children."),
        {
            "no": (
                N_("You may hold a card back"),
                N_("You may draw even when you hold a card that fits."),
            ),
            "yes": (N_("You must play if you can"), N_("If a card fits, you must play.")),
        },
    ),
    "challenge": RuleWords(
        N_("Challenges"),
        N_("Can a %(judged)s be challenged?"),
        N_("Challenges add bluffing. Turn them off for children, or to avoid arguments."),
        {
            "on": (
                N_("Bluffs can be challenged"),
                N_("A %(judged)s is honest only without the color in play, and can be challenged."),
            ),
            "off": (
                N_("No challenges"),
                N_("A %(judged)s can be played at any time, with no challenge."),
            ),
        },
    ),
    "wild_blocks": RuleWords(
        N_("A held wild is a bluff"),
        N_("Does holding a wild make a %(judged)s a bluff?"),
        N_("Makes the card a true last resort. For strict tables."),
        {
            "no": (
                N_("Holding a wild is no bluff"),
                N_("Holding another wild does not make a %(judged)s a bluff."),
            ),
            "yes": (
                N_("Holding a wild is a bluff too"),
                N_("A %(judged)s played while holding another wild is a bluff."),
            ),
        },
    ),
    "deflect": RuleWords(
        N_("Turning a draw card away"),
        N_("Can Skip or Reverse turn a %(small)s away?"),
        N_("Gives the victim a way out. Suits tables that enjoy revenge."),
        {
            "no": (N_("Nothing deflects a draw card"), N_("No Skip or Reverse stops a draw card.")),
            "yes": (
                N_("A Skip or Reverse deflects a draw card"),
                N_("On a red %(small)s, a red Skip passes it on and a red Reverse sends it back."),
            ),
        },
    ),
    "jump_in": RuleWords(
        N_("Jumping in"),
        N_("Jump in with an identical card?"),
        N_("Keeps everyone watching and favors quick hands. Best in a big, lively group."),
        {
            "no": (N_("No jumping in"), N_("Nobody plays out of turn.")),
            "yes": (
                N_("Jumping in is allowed"),
                N_("A red 7 can go on a red 7 out of turn, and play goes on from there."),
            ),
        },
    ),
    "seven_zero": RuleWords(
        N_("7 and 0 move hands"),
        N_("Do 7 and 0 move hands?"),
        N_("No lead is safe, so luck counts for more. Good for parties, not for planners."),
        {
            "no": (N_("7 and 0 are plain numbers"), N_("7 and 0 are ordinary numbers.")),
            "yes": (
                N_("7 swaps hands, 0 passes them"),
                N_("A 7 swaps your hand with someone's; a 0 passes every hand along."),
            ),
        },
    ),
    "end_on_action": RuleWords(
        N_("Going out on an action card"),
        N_("Can you go out on an action card?"),
        N_("Forbidding it stops the sure finish with a saved wild. For experienced tables."),
        {
            "yes": (N_("Go out on any card"), N_("You can go out on any card.")),
            "no": (
                N_("Go out only on a number"),
                N_("Your last card must be a number; with any other, you draw."),
            ),
        },
    ),
    "first_card": RuleWords(
        N_("An action card turned up"),
        N_("What if an action card is turned up first?"),
        N_("Turning another spares the first player and is simpler to remember."),
        {
            "applies": (
                N_("An opening action card counts"),
                N_("An action card turned up first takes effect."),
            ),
            "turn-another": (
                N_("Start on a number card"),
                N_("An action card turned up first is passed over."),
            ),
        },
    ),
    "late_call": RuleWords(
        N_("A late UNO"),
        N_("What if UNO is called late, but before anyone notices?"),
        N_(
            "A penalty is strict, and invites disputes over a split second. For competitive tables."
        ),
        {
            "safe": (
                N_("A late UNO is safe"),
                N_("A late UNO is safe if nobody has caught it yet."),
            ),
            "penalty": (N_("A late UNO is penalized"), N_("A late UNO counts as a missed one.")),
        },
    ),
    "forced_draw_closes": RuleWords(
        N_("Time to catch a missed UNO"),
        N_("You play a %(small)s and forget UNO. How long can you be caught?"),
        N_("Settles a rare case in favor of the forgetful. Either way works if agreed."),
        {
            "no": (
                N_("Catch UNO until the next turn starts"),
                N_("A missed UNO can still be caught after the victim of a %(small)s has drawn."),
            ),
            "yes": (
                N_("Catch UNO until the victim draws"),
                N_("Once the victim of a %(small)s has drawn, a missed UNO cannot be caught."),
            ),
        },
    ),
    "false_call_penalty": RuleWords(
        N_("Cards for a false call"),
        N_("How many cards for a false UNO or a false accusation?"),
        N_("One or two cards quiet a table that shouts just in case."),
        counted=lambda n: ngettext(
            "A false UNO or a false accusation costs %(num)s card.",
            "A false UNO or a false accusation costs %(num)s cards.",
            n,
        ),
        nothing=N_("A false UNO or a false accusation costs nothing."),
    ),
    "hand_size": RuleWords(
        N_("Cards dealt"),
        N_("How many cards are dealt to each?"),
        N_("Fewer cards make shorter rounds, and suit small hands."),
        counted=lambda n: ngettext(
            "Each player is dealt %(num)s card.", "Each player is dealt %(num)s cards.", n
        ),
    ),
    "scoring": RuleWords(
        N_("Scoring"),
        N_("How do we win?"),
        N_(
            "Lowest total rewards steady play. Counting wins needs no adding, so it suits children."
        ),
        {
            "winner": (N_("Winner takes all"), N_("Whoever goes out scores the other hands.")),
            "lowest": (
                N_("Lowest total"),
                N_("Each adds their own leftovers; the lowest total wins."),
            ),
            "elimination": (
                N_("Elimination"),
                N_("Each adds their own leftovers; the last one in wins."),
            ),
            "single": (N_("One round"), N_("One round: whoever goes out wins.")),
            "wins": (N_("Rounds won"), N_("Only rounds won are counted.")),
            "places": (
                N_("Last one left loses"),
                N_("Play on until one is left. You get 1 for each player you beat."),
            ),
        },
    ),
    "target": RuleWords(
        N_("Target"),
        N_("Play to"),
        N_("A lower target makes a shorter evening. You can also finish early at any time."),
        counted=lambda n: _("The target is %(target)s.", target=n),
        nothing=N_("There is no target."),
    ),
    "teams": RuleWords(
        N_("Teams"),
        N_("Play in two teams?"),
        N_("Lets a child or a newcomer share a score. Needs an even number, from 4."),
        {
            "no": (N_("Everyone for themselves"), N_("Everyone plays for themselves.")),
            "yes": (
                N_("Two teams"),
                N_("Two teams sit alternately, and whoever goes out wins for the team."),
            ),
        },
    ),
    "drawn_card": RuleWords(
        N_("A drawn card that fits"),
        N_("When can you play a card you just drew?"),
        N_("Waiting takes the luck out of a draw, and makes rounds longer."),
        {
            "play": (
                N_("Play a drawn card at once"),
                N_("A drawn card that fits can be played at once."),
            ),
            "wait": (
                N_("A drawn card waits a turn"),
                N_("A drawn card waits until your next turn."),
            ),
        },
    ),
    "victim_plays": RuleWords(
        N_("Play after a penalty"),
        N_("Do you still play after drawing for a %(small)s?"),
        N_("Softens the draw cards, so nobody sits out turn after turn. Kind to children."),
        {
            "no": (
                N_("Draw a penalty and miss your turn"),
                N_("Whoever draws for a draw card also misses the turn."),
            ),
            "yes": (
                N_("Draw a penalty, then play"),
                N_("Whoever draws for a draw card then takes their turn."),
            ),
        },
    ),
    "last_card_stack": RuleWords(
        N_("A stack on a last card"),
        N_("Can you stack on someone's last card?"),
        N_("Playing it out can pull a winner back in. It matters only where draw cards stack."),
        {
            "ends": (
                N_("No stacking on a last card"),
                N_("A last card ends the round: nobody stacks on it."),
            ),
            "plays-out": (
                N_("Stack on a last card too"),
                N_(
                    "Others may stack on a last draw card. If it comes round, whoever went out"
                    " draws and the round goes on."
                ),
            ),
        },
    ),
    "misplay_penalty": RuleWords(
        N_("Cards for a wrong card"),
        N_("How many cards for a wrong or out-of-turn card?"),
        N_("One or two cards keep a fast table careful. Leave it at 0 with beginners."),
        counted=lambda n: ngettext(
            "A wrong card is taken back, and costs %(num)s card.",
            "A wrong card is taken back, and costs %(num)s cards.",
            n,
        ),
        nothing=N_("A wrong card is taken back, and costs nothing."),
    ),
    "round_limit": RuleWords(
        N_("Rounds"),
        N_("Stop after how many rounds?"),
        N_("Gives the evening a known length. The best total then wins."),
        counted=lambda n: ngettext(
            "The game ends after %(num)s round.", "The game ends after %(num)s rounds.", n
        ),
        nothing=N_("There is no limit on rounds."),
    ),
    "packs": RuleWords(
        N_("Decks mixed"),
        N_("How many decks are shuffled together?"),
        N_("A crowd runs through one deck quickly, and has to reshuffle often."),
        counted=lambda n: ngettext("%(num)s deck is in play.", "%(num)s decks are mixed.", n),
    ),
}

ENDING_KEYS = ("scoring", "target", "round_limit")

# The answers to "How do we win?".
WAYS_TO_WIN = {
    "winner": N_("First to %(target)s"),
    "lowest": N_("Lowest score"),
    "rounds": N_("A set number of rounds"),
    "wins": N_("Most rounds won"),
    "places": N_("Last one left loses"),
    "single": N_("Just one round"),
    "running": N_("Keep a running score"),
    "elimination": N_("Out at %(target)s"),
}

# What a game with no target can count.
COUNTS = {
    "winner": N_("Counting points won"),
    "lowest": N_("Counting leftovers"),
    "wins": N_("Counting rounds won"),
    "places": N_("Playing for places"),
    "elimination": N_("Playing for elimination"),
}

# The first four are offered at once, and the others among the rules.
PRESET_NAMES = {
    "last": N_("Our usual"),
    "box": N_("The box"),
    "kids": N_("With kids"),
    "party": N_("Lively"),
    "family": N_("Family game"),
    "printed": N_("Mattel's three options"),
}


def example_cards(box: Deck) -> dict[str, str]:
    """Cards that this deck really has: two sizes of draw card, and what can be challenged."""
    kinds = box.kinds.values()
    sizes = [f"+{size}" for size in sorted({kind.draw for kind in kinds if kind.draw})]
    small, big = (*sizes, "", "")[:2]
    judged = " / ".join(short_name(kind) for kind in kinds if kind.challengeable)
    return {"small": small, "big": big, "judged": judged or big}


def short_name(kind: Kind) -> str:
    return kind.face if kind.face == f"+{kind.draw}" else kind.name(language())


def words_for(key: str, box: Deck | None) -> RuleWords:
    words = RULES[key]
    if not (box and box.launcher and (pressed := launcher_text.RULES.get(key))):
        return words
    return replace(words, **{**pressed, "choices": {**words.choices, **pressed.get("choices", {})}})


def name(key: str, box: Deck | None = None) -> str:
    return _(words_for(key, box).name)


def question(key: str, box: Deck) -> str:
    return _(words_for(key, box).question, **example_cards(box))


def offered(key: str, texts: Iterable[str], chosen: str, box: Deck) -> dict[str, str]:
    """The label of each value. Of those that come to the same with this deck, one will do."""
    by_label: dict[str, str] = {}
    for text in texts:
        if text == chosen or label(key, text, box) not in by_label:
            by_label[label(key, text, box)] = text
    return {text: said for said, text in by_label.items()}


def label(key: str, text: str, box: Deck | None = None) -> str:
    """An empty text is an option that is left to the leaflet."""
    if not text:
        return _("By the leaflet")
    if choices := words_for(key, box).choices:
        return _(choices[text][0])
    return _("None") if text == NONE else text


def sentence(key: str, agreement: Agreement) -> str:
    """What an agreement says about one option."""
    rules, box = agreement.rules, agreement.box
    if agreement.leaves_to_leaflet(key):
        return _("The leaflet in your box decides.")
    if key in PLAY_KEYS and not box.rules_known:
        # The examples are of cards that this box may not have.
        return f"{agreed_rule(key, agreement, language())}."
    words, number = words_for(key, box), getattr(rules, key)
    if words.counted is None:
        return _(words.choices[rules.text(key)][1], **example_cards(box))
    return words.counted(number) if number else _(words.nothing)


def goal(rules: HouseRules) -> str:
    """How the game ends."""
    said = " ".join(ends(rules))
    if rules.scoring == "places":
        return " ".join([_("Last one left loses."), said]).strip()
    if not said and lowest_wins(rules):
        return _("A running score, and the lowest leads.")
    return said or _("A running score, with no target.")


def ends(rules: HouseRules) -> list[str]:
    """A sentence for each thing that can end the game."""
    if rules.scoring == "single":
        return [_("One round decides it.")]
    found = [_goal_by_target(rules, rules.target)] if rules.target else []
    if limit := rules.round_limit:
        best = _("the lowest total") if lowest_wins(rules) else _("the highest total")
        found.append(
            ngettext(
                "After %(num)s round, %(best)s wins.",
                "After %(num)s rounds, %(best)s wins.",
                limit,
                best=best,
            )
        )
    return found


def _goal_by_target(rules: HouseRules, target: int) -> str:
    if rules.scoring == "lowest":
        return _("Lowest total wins when anyone reaches %(target)s.", target=target)
    if rules.scoring == "elimination":
        return _("Reach %(target)s and you are out.", target=target)
    if rules.scoring == "wins":
        return ngettext("First to win %(num)s round.", "First to win %(num)s rounds.", target)
    return _("First to %(target)s wins.", target=target)


def short_goal(rules: HouseRules) -> str:
    parts = [] if rules.scoring == "winner" else [label("scoring", rules.scoring)]
    if rules.scoring != "single":
        if rules.target:
            parts.append(_("to %(target)s", target=rules.target))
        if rules.round_limit:
            parts.append(ngettext("%(num)s round", "%(num)s rounds", rules.round_limit))
    return " · ".join(parts) or _("running score")
