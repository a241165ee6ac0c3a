"""What the rulebook's English sentences claim, as questions for the rules code.

Wherever a pattern is found, in a headline, a reason or a note, its claim must hold at that table.
It gets the table and the pattern's groups.
"""

from referee.rules.cards import Effect
from referee.rules.scoring import counts_cards, is_over

N, FACE = r"([\d,]+)", r"(\+\d+)"


def numbers(t):
    return [kind for kind in t.kinds if kind.number is not None]


def actions(t):
    return [kind for kind in t.kinds if kind.number is None]


def unsized(t):
    return t.having("draw-color") + t.having("roulette")


def has_no_challenge(t):
    return t.challenge(True).outcome == "no-challenge"


def together(t, hue):
    return t.may("5", "5", also=[("5", hue)]) if numbers(t) else False


MATCHING = {
    r"must match by color, number or (?:symbol|animal)"
    r"|A tile matches by color or number": lambda t: (
        t.may("1", "2") and t.may("2", "2", hue=1) and not t.may("1", "2", hue=1)
    ),
    r"nothing to match|any card goes on any card|no color to name|No color is ever": lambda t: all(
        t.may(kind, t.plain) and kind.wild for kind in t.kinds
    ),
    r"^On your own turn, (.+) matches (.+) in any color": lambda t, card, top: t.may(
        card, top, hue=1
    ),
    r"^(.+) and (.+) match only if they share a color": lambda t, a, b: all(
        t.may(card, top) and not t.may(card, top, hue=1) for card, top in ((a, b), (b, a))
    ),
    r"Action cards match by color or by symbol": lambda t: (
        t.may("skip", "reverse") and t.may("skip", "skip", 1) and not t.may("skip", "reverse", 1)
    ),
    r"card must match as usual": lambda t: (
        t.may(t.small, t.small, hue=1) and t.may(t.small, t.plain, hue=1) == t.small.wild
    ),
    r"A (\d) and a (?:colored )?(.+), or a 6 and a 9, match only by color": lambda t, n, card: all(
        t.may(a, b) and not t.may(a, b, hue=1) for a, b in ((n, card), (card, n), ("6", "9"))
    ),
    r"Numbers need not go up or down|A color has no meaning": lambda t: (
        t.may("1", "3") and t.may("3", "1")
    ),
    r"The same number in another color is a match": lambda t: t.may("3", "3", hue=1),
    r"A Wild needs no match|A plain Wild may be played even": lambda t: t.may("wild", t.plain),
    r"A plain Wild does nothing|After a plain Wild, the next player follows": lambda t: (
        t.turn("wild") == t.turn(t.plain)
    ),
    r"Every wild here has an action": lambda t: all(
        kind.effect is not Effect.NONE for kind in t.kinds if kind.wild
    ),
    r"no penalty is owed, a wild may go on another wild": lambda t: all(
        t.may(kind, kind) for kind in t.kinds if kind.wild
    ),
    r"The named color holds|follow the named color": lambda t: all(
        t.may("1", kind) and not t.may("1", kind, hue=1) for kind in t.kinds if kind.wild
    ),
    r"A wild cannot be your last card": lambda t: (
        not any(t.goes_out(kind) for kind in t.kinds if kind.wild)
    ),
}

TURNS = {
    r" and misses the turn|also misses the turn|costs the turn too|and miss the turn": lambda t: (
        not t.victim_plays()
    ),
    r" and then plays|then takes their turn|you play as usual": lambda t: t.victim_plays(),
    r"Whoever draws for a draw card also misses": lambda t: all(
        t.turn(kind).victim is not None for kind in t.draw_cards
    ),
    r"Cards drawn for a draw card cannot be played": lambda t: (
        not t.may(t.plain, t.small, by_victim=True)
    ),
    r"A draw card is played on whoever is next": lambda t: all(
        t.turn(kind).victim == 1 for kind in t.draw_cards
    ),
    rf"{FACE}( names a color and)? hits the next player with {N}": lambda t, face, names, cards: (
        t.turn(face).victim == 1
        and t.play(face, face).penalty == int(cards)
        and (not names or t.kind(face).wild)
    ),
    rf"^A {FACE} hits the next player": lambda t, face: not t.kind(face).flex,
    r"A Skip hits only": lambda t: not t.kind("skip").flex,
    r"strikes only once": lambda t: t.play(t.plain, t.small).penalty == 0,
    r"A Skip makes the next player miss|A Skip hits only the next player": lambda t: (
        t.turn("skip").skipped == (1,)
    ),
    r"With two players, whoever plays a Skip goes again": lambda t: t.goes_again("skip"),
    r"A Skip cannot be answered": lambda t: not t.may("skip", "skip", by_victim=True),
    r"Only an identical Skip, jumped in": lambda t: t.may("skip", "skip", by_victim=True),
    r"A Reverse changes the direction|Each Reverse turns play around": lambda t: (
        not t.turn("reverse").clockwise and not t.goes_again("reverse")
    ),
    r"With three or more, a Reverse sends the turn back": lambda t: (
        t.turn("reverse").seat == t.players - 1
    ),
    r"two players a Reverse is a Skip|each Reverse gives its|with two, whoever": lambda t: (
        t.goes_again("reverse", players=2)
    ),
    rf"With two players, (?:whoever plays|you can chain) [^.]*?{FACE}": lambda t, face: (
        t.goes_again("skip", "reverse", face, players=2)
    ),
    r"plays a Skip or Reverse goes again": lambda t: t.goes_again("skip", "reverse", players=2),
    r"Skip Two makes the next two players miss": lambda t: (
        t.turn("skip-two").skipped == (1, 2) and t.players > 2
    ),
    r"Skip Two skips both, so its victim plays": lambda t: t.turn("skip-two").seat == 1,
    r"Skip Everyone skips all the others": lambda t: t.goes_again("skip-everyone"),
    rf"Targeted Draw Two: the player picked draws {N} and keeps": lambda t, cards: all(
        kind.draw == int(cards) and t.turn(kind).seat == 1 for kind in t.having("targeted-draw")
    ),
    r"Target Draw Two, flexed: the player picked draws 2": lambda t: (
        t.kind("target-draw-two").flex == "chosen-draws-two"
    ),
    r"A flex side gives the card another action": lambda t: (
        t.turn("skip", flex=True).seat == 0 and t.turn("reverse", 4, flex=True).skipped == (3,)
    ),
    r"Reverse Draw Four turns play, then hits the new next": lambda t: (
        t.turn("reverse-draw-four").victim == t.players - 1
    ),
    r"[Ww]ith two players,? (?:it|Reverse Draw Four) hits the one who played it": lambda t: (
        t.turn("reverse-draw-four", 2).victim == 0
    ),
    r"next player (?:draws until the named|draw to a color|names a color and draws)": lambda t: all(
        t.turn(kind).victim == 1 for kind in unsized(t)
    ),
    r"One card a turn": lambda t: not (together(t, 0) or together(t, 1)),
    r"One card a turn\.": lambda t: not t.having("discard-all"),
    r"Identical number cards may go down": lambda t: together(t, 0) and not together(t, 1),
    r"Cards of one number may go down|the last sets the color": lambda t: together(t, 1),
    r"You need not play all of a set": lambda t: together(t, 0) and t.may("5", "5"),
    r"Action cards go one at a time": lambda t: not t.may("skip", "skip", also=[("skip", 0)]),
    r"A wild is your whole turn": lambda t: (
        not any(t.may(kind, kind, also=[("1", 0)]) for kind in t.kinds if kind.wild)
    ),
    r"share only a color, go down one a turn": lambda t: (
        not (t.may("1", "1", also=[("2", 0)]) or t.having("discard-all"))
    ),
    r"Discard All sheds every card|can go with Discard All|except with Discard All": lambda t: (
        t.may("discard-all", "1", also=[("2", 0), ("skip", 0)])
        and not t.may("discard-all", "1", also=[("2", 1)])
    ),
    r"An identical card may jump in|Only an identical card can jump|A jump-in cancels": lambda t: (
        t.may(t.plain, t.plain, out_of_turn=True) and not t.may("skip", t.plain, out_of_turn=True)
    ),
    r"Nobody plays out of turn": lambda t: not t.may(t.plain, t.plain, out_of_turn=True),
    r"goes back, with no penalty": lambda t: (
        t.play("skip", t.plain, out_of_turn=True).misplay_cards == 0
    ),
    rf"goes back, and costs {N}": lambda t, cards: (
        t.play("skip", t.plain, out_of_turn=True).misplay_cards == int(cards)
    ),
    r"A last card that does not fit is no win": lambda t: (
        not numbers(t) or not t.may("1", "2", hue=1, last=True)
    ),
    r"Sevens swap hands|the swap on a 7 is compulsory": lambda t: "seven-swaps" in t.why("7", "1"),
    r"On a 0, every hand moves": lambda t: "zero-passes" in t.why("0", "1"),
    r"no number moves hands"
    r"|7 and 0 are ordinary|A 0 is an ordinary|7-0 rule is not part": lambda t: (
        not any(t.why(kind, kind) & {"seven-swaps", "zero-passes"} for kind in numbers(t))
    ),
}

DRAWING = {
    r"[Dd]raw just one card|draw one card, and": lambda t: t.rules.draw == "one",
    r"draw until (?:you can|a card fits)|keep drawing until": lambda t: t.rules.draw != "one",
    r"without a cap, is a house rule": lambda t: t.agreement.box.rules.draw == "one",
    r"without a cap, is this deck’s own": lambda t: t.agreement.box.rules.draw != "one",
    r"optional Seven-0|Seven-0 is one of": lambda t: not t.agreement.box.rules.seven_zero,
    r"You always have a card to play": lambda t: all(kind.wild for kind in t.kinds),
    r"can go down(?: at once|, if it fits)|may be played at once"
    r"|only the drawn card may be": lambda t: t.may(t.plain, t.plain, just_drawn=True),
    r"waits (?:until|for) your next\.|your turn ends|it waits for your next": lambda t: (
        not t.may(t.plain, t.plain, just_drawn=True)
    ),
    r"drawn on your turn must be played": lambda t: (
        "drawn-card-must-be-played" in t.why(t.plain, t.plain, just_drawn=True)
    ),
    r"[Oo]r keep it and end your turn|Playing the drawn card is your choice": lambda t: (
        "drawn-card-plays" in t.why(t.plain, t.plain, just_drawn=True)
    ),
    r"If you can play, you must": lambda t: t.rules.must_play,
    r"You may draw (?:instead|by choice)|Stacking is a choice": lambda t: not t.rules.must_play,
    rf"With {N} cards or more, you are out": lambda t, cards: (
        t.agreement.deck.knockout_at == int(cards)
    ),
    r"no limit to the size of a hand": lambda t: not t.agreement.deck.knockout_at,
}

STACKING = {
    r"Draw cards do not (?:stack|add up)|only as an optional variant|passes nothing on": lambda t: (
        t.stack_as(lambda card, top: False)
    ),
    r"[Ss]tacking is a house rule": lambda t: t.agreement.box.rules.stacking == "off",
    r"[Ss]tacking is this deck’s own": lambda t: t.agreement.box.rules.stacking != "off",
    r"stacked back and forth|In a stack, the color need not": lambda t: t.stacks(t.small, t.small),
    r"Reverse or (?:\+\d+|Hit 2) goes again": lambda t: not t.stacks(t.small, t.small),
    r"Only the same draw card stacks": lambda t: t.stack_as(lambda card, top: card == top),
    r"An equal or bigger draw card stacks": lambda t: t.stack_as(lambda a, b: a.draw >= b.draw),
    r"Any plus card stacks on any other": lambda t: t.stack_as(lambda card, top: True),
    r"A (.+) cannot be stacked on a (.+), nor|^(.+) and (.+) do not mix in": lambda t, *faces: (
        not any(
            t.stacks_by_face(*pair)
            for each in [[*filter(None, faces)]]
            for pair in (each, each[::-1])
        )
    ),
    r"A (.+) stacks on a (.+), but not": lambda t, big, small: (
        t.stacks_by_face(big, small) and not t.stacks_by_face(small, big)
    ),
    r"^(.+) and (.+) stack in either order": lambda t, a, b: (
        t.stacks_by_face(a, b) and t.stacks_by_face(b, a)
    ),
    r"takes the whole total\.|Color does not matter when you stack": lambda t: (
        t.stacks(t.small, t.small)
        and t.play(t.small, t.small, owed=True).penalty == 2 * t.small.draw
    ),
    r"not stack the same draw card takes": lambda t: t.stack_as(lambda card, top: card == top),
    r"not stack an equal or bigger card takes": lambda t: t.stack_as(lambda a, b: a.draw >= b.draw),
    r"Whoever does not stack|chain Skips": lambda t: not t.rules.deflect,
    r"too late to stack|can no longer stack": lambda t: (
        t.stacks(t.small, t.small) and not t.may(t.small, t.small, owed=True, just_drawn=True)
    ),
    r"is never part of a stack|never stacks|cannot be stacked or passed on": lambda t: (
        not any(
            t.stacks(a, b) or t.stacks(b, a) for a in unsized(t) for b in t.draw_cards + unsized(t)
        )
    ),
    r"unless they stack on it": lambda t: t.stacks("reverse-draw-four", "reverse-draw-four"),
    rf"Whoever played it draws the {N}\.": lambda t, cards: (
        not t.stacks("reverse-draw-four", "reverse-draw-four")
    ),
    r"Skip or Reverse deflects|unless they can deflect|[Dd]eflect it|may be deflected"
    r"|a Skip passes the penalty on|a Reverse sends the penalty back": lambda t: all(
        t.may(name, t.small, owed=True) and not t.may(name, t.small, hue=1, owed=True)
        for name in ("skip", "reverse")
    ),
    r"Draw and sit out|do not block a draw card|Skip is not in the printed rules"
    r"|hit takes the cards[^,]*$": lambda t: (
        not any(t.may(name, t.small, owed=True) for name in ("skip", "reverse"))
    ),
    r"[Nn]o Skip or Reverse stops a wild": lambda t: (
        not any(
            t.may(name, top, owed=True)
            for name in ("skip", "reverse")
            for top in t.draw_cards
            if top.wild
        )
    ),
    r"A plain Wild goes on a draw card only after": lambda t: (
        t.may("wild", t.small) and not t.may("wild", t.small, owed=True)
    ),
    r"A number card does not get you out of drawing": lambda t: not t.may("1", t.small, owed=True),
}

CHALLENGES = {
    r"has no challenge|is no challenge|nobody can challenge|whatever you hold\.": has_no_challenge,
    r"This deck has no Wild Draw Four": lambda t: not any(kind.wild for kind in t.draw_cards),
    r"a colored \+4 must match": lambda t: not t.may("draw-four", "1", hue=1),
    r"(?<!no card of the )(?:color that (?:it|the card) (?:goes|went) on|held that color)"
    r"( or another wild)?[.,;]": lambda t, wild: t.bluff_is(wild),
    r"a bluff only if you hold the color it goes on|Only the color that .* proves a bluff"
    r"|Another wild in hand does not": lambda t: t.bluff_is(wild=False),
    r"if you hold a wild or the color|A wild, or the color|Another wild in hand makes": lambda t: (
        t.bluff_is(wild=True)
    ),
    r"A matching number or symbol does not make|about the color the .* went on": lambda t: (
        t.is_bluff("red") and not t.is_bluff("blue")
    ),
    rf"a bluffer draws {N}(?: and|;) a wrong"
    rf" challenger (?:draws )?{N}\.(?<!stack)": lambda t, a, b: t.draws(
        a, b, pending=int(a) if int(a) > t.judged.draw else 0
    ),
    rf"they draw {N} for a single {FACE}; if not, the challenger draws {N}": lambda t, a, face, b: (
        t.draws(a, b, card=t.kind(face))
    ),
    rf"always honest, so a challenger draws {N}|challenges it draws {N}": lambda t, *cards: (
        t.challenge(None, last=True).cards == int(cards[0] or cards[1])
    ),
    rf"draws the penalty and {N} more": lambda t, extra: (
        t.challenge(False).cards == t.judged.draw + int(extra)
    ),
    r"Only (?:a Wild Draw Four|the wild draw cards) can be challenged|The only bluff": lambda t: (
        all(t.challenge(True, kind).bluff == kind.wild for kind in t.draw_cards)
    ),
    r"hits may challenge it, before drawing|too late to challenge": lambda t: (
        t.challenge(True).bluff and t.challenge(True, already_drew=True).outcome == "too-late"
    ),
    r"Only the player who would draw may challenge|Only whoever a wild": lambda t: (
        t.challenge(True, by_victim=False).outcome == "wrong-player"
    ),
    r"is always honest": lambda t: t.challenge(None, last=True).outcome == "honest",
    r"the whole hand is shown|named color stand|was right (?:plays next|draws)": lambda t: (
        t.challenge(True).draws == "accused"
        and "card-stands" in {reason.code for reason in t.challenge(True).reasons}
    ),
    rf"takes the whole stack; a wrong challenger, {N} more": lambda t, more: t.draws(
        stack := 2 * t.judged.draw, stack + int(more), pending=stack
    ),
    r"Wild Draw Color: a bluffer draws, or else": lambda t: (
        t.draws(0, 2, card=t.kind("draw-color"))
        and t.challenge(True, t.kind("draw-color")).until_color
    ),
}

CALLING = {
    rf"(?:missed UNO|It|a catch|in time|silent) costs {N} cards?"
    rf"|in time takes {N} ": lambda t, *n: t.cost("never") == int(n[0] or n[1]),
    r"if caught in time, otherwise none|spares whoever called in time": lambda t: (
        t.cost("never", "started") == t.cost("in-time") == t.cost("gone-out") == 0
    ),
    r"^A missed UNO costs nothing": lambda t: t.cost("never") == 0,
    r"nobody catches costs nothing|too late to catch UNO"
    r"|must be caught before the next": lambda t: t.cost("never", "started") == 0,
    r"on their turn, or picks up a penalty"
    r"|Once a draw card is drawn for, it is too late": lambda t: (
        t.cost("never", "forced-draw") == 0
    ),
    r"on their turn\.|still be caught after a penalty|is not a move": lambda t: (
        t.cost("never", "forced-draw") == t.cost("never")
    ),
    r"a missed UNO can be caught|may catch a missed UNO|drawn at once, and cost no|on top of a draw"
    r"|Calling UNO is a rule|Name the player you are catching": lambda t: t.cost("never") > 0,
    r"must be caught before they start": lambda t: t.cost("never", "own-turn") == 0,
    r"Going out stands|stays? out, (?:whatever|even if)|Nothing need be said": lambda t: (
        t.cost("gone-out") == 0
    ),
    r"UNO as (?:you play )?your second-to-last|UNO each time a play leaves"
    r"|called in time is": lambda t: t.cost("in-time") == 0,
    r"late (?:UNO|call) (?:still )?saves you|unless a late call comes before"
    r"|before being caught is safe": lambda t: t.cost("late") == 0,
    r"late UNO does not count|even after a late call|(?<!even )after a pause|with no pause"
    r"|A late call does not save": lambda t: t.cost("late") == t.cost("never"),
    r"A call after the catch does not count": lambda t: t.cost("after-catch") == t.cost("never"),
    r"on an earlier turn does not count": lambda t: t.cost("earlier-turn") == t.cost("never"),
    r"A tie saves the caller": lambda t: t.cost("together") == 0,
    r"come together, the caller is safe": lambda t: t.cost("together") == t.cost("late") == 0,
    rf"A false UNO call costs (?:{N}|nothing)": lambda t, n: t.cost("false-call") == int(n or 0),
    rf"A wrong accusation over UNO costs (?:{N}|nothing)": lambda t, cards: (
        t.uno("false-accusation").accuser_cards == int(cards or 0)
    ),
    r"after a swap means calling|After a swap, whoever|Left with one card, you call": lambda t: (
        t.cost("never", swapped=True) == t.cost("never")
    ),
    r"Going out on identical number cards": lambda t: together(t, 0) and not together(t, 1),
    r"Going out on cards of one number": lambda t: together(t, 1),
    r"nobody goes out on a pair": lambda t: not together(t, 0),
}

ENDING = {
    r"You may go out on any card\.": lambda t: all(map(t.goes_out, t.kinds)),
    r"on any card but Shuffle Hands|but not on Shuffle Hands|Shuffle Hands as a last": lambda t: (
        all(t.goes_out(kind) == (kind.effect is not Effect.SHUFFLE) for kind in t.kinds)
    ),
    r"[Aa]gree first on (?:going out with )?Forced Swap": lambda t: (
        "last-swap-unclear" in t.why("forced-swap", "wild", last=True)
    ),
    r"last card must be a number|cannot be played last|only an action card left": lambda t: (
        not any(map(t.goes_out, actions(t))) and all(map(t.goes_out, numbers(t)))
    ),
    r"You may go out on (?:a plain )?(Wild|Swap Hands)": lambda t, name: t.goes_out(
        t.kind(name.lower().replace(" ", "-"))
    ),
    r"You may go out on a 7": lambda t: all(map(t.goes_out, numbers(t))),
    r"You may go out on a draw card|last draw card still hits|next player still draws": lambda t: (
        t.goes_out(t.small) and t.play(t.small, t.small, last=True).penalty == t.small.draw
    ),
    r"You may go out on a draw card\.|next player still draws|last draw card changes": lambda t: (
        "last-stack-plays-out" not in t.why(t.small, t.small, last=True)
    ),
    r"those cards are scored|new side is scored": lambda t: counts_cards(t.rules),
    r"last draw card changes nothing": lambda t: not counts_cards(t.rules),
    r"can be stacked (?:on|back)|stack on a last card is played out": lambda t: (
        t.answers_last_card()
    ),
    r"may come back round|If the stack comes round|may bring its player back in": lambda t: (
        "last-stack-plays-out" in t.why(t.small, t.small, last=True)
    ),
    r"Nobody can stack on a last|last draw card cannot be stacked on": lambda t: (
        not t.answers_last_card()
    ),
    r"The round (?:then )?ends (?:when|as)|^The first to .* ends the round": lambda t: (
        "plays-on-for-places" not in t.why(t.plain, t.plain, last=True)
    ),
    r"Play goes on until one player is left|who are out are passed over"
    r"|those who play on": lambda t: "plays-on-for-places" in t.why(t.plain, t.plain, last=True),
    r"Whoever goes out scores": lambda t: t.gains() == [30, 0, 0] and not t.lowest_leads(),
    r"[Ee]veryone adds (?:the cards left in )?their own": lambda t: t.gains() == [0, 10, 20],
    r"[Ll]owest total (?:wins when|leads|still wins)": lambda t: t.lowest_leads(),
    r"Each round counts as one win|Count the rounds won|One round decides": lambda t: (
        t.gains() == [1, 0, 0]
    ),
    r"One round decides": lambda t: is_over({1: 1, 2: 0}, t.rules, 1),
    r"Play on for places": lambda t: t.gains() == [2, 1, 0],
    rf"(?:[Ff]irst to(?: win)?|someone reaches|^Reach|Reaching) {N} (?!cards)": lambda t, target: (
        t.ends_at(target)
    ),
    rf"someone reaches {N}\.": lambda t, target: t.ends_at(target),
    rf"The game ends after {N} rounds? at the latest": lambda t, rounds: is_over(
        {1: 0, 2: 0}, t.rules, int(rounds)
    ),
    r"There is no fixed number of rounds": lambda t: not is_over({1: 0, 2: 0}, t.rules, 999),
    r"Two cannot reach the target together|this game cannot be tied": lambda t: (
        sum(map(bool, t.gains())) == 1
    ),
    r"tied on the best total share|the last one in wins": lambda t: (
        sum(map(bool, t.gains())) > 1 or t.rules.round_limit or not t.rules.target
    ),
    r"This game has no points": lambda t: not t.agreement.deck.has_points,
    r"Numbers (?:count )?at face value|A 0 scores nothing": lambda t: all(
        t.worth(kind) == kind.number for kind in numbers(t)
    ),
    rf"actions {N}, wilds {N}": lambda t, action, wild: all(
        t.worth(kind) == int(wild if kind.wild else action) for kind in actions(t)
    ),
    rf"A plain Wild is {N}; action cards are {N}": lambda t, wild, action: all(
        t.worth(kind) == int(wild if kind is t.plain else action) for kind in t.kinds
    ),
    rf"^([\w -]+): {N} points\.": lambda t, name, points: t.worth(t.kind(name)) == int(points),
    rf"The whole deck is worth {N}": lambda t, points: (
        sum(t.worth(kind) * kind.copies for kind in t.kinds if not kind.instead_of)
        == int(points.replace(",", ""))
    ),
    rf"The winner gets {N} (?:points )?for each player knocked": lambda t, points: (
        t.agreement.knockout_bonus == int(points) and not t.lowest_leads()
    ),
}

STARTING = {
    rf"(?:^Deal|player takes) {N}[ ;]": lambda t, cards: t.rules.hand_size == int(cards),
    r"dealer’s left starts|Play starts clockwise": lambda t: (
        t.agreement.deck.tiles or t.opening(t.plain).turn == t.turn(t.plain)
    ),
    r"An opening action card has no effect": lambda t: all(
        each.turn == t.turn(t.plain) for each in t.openings(lambda kind: True)
    ),
    r"An opening action card is ignored": lambda t: (
        not any(each.turn for each in t.openings(lambda kind: kind.number is None))
    ),
    r"An opening action card takes effect|opening Skip, the dealer’s left is skipped": lambda t: (
        t.opening("skip").turn.skipped == (1,)
    ),
    r"wild draw card goes back": lambda t: (
        not any(each.turn for each in t.openings(lambda kind: kind.wild and kind.draw))
    ),
    rf"Any card may open the round except a wild {FACE}": lambda t, face: all(
        bool(t.opening(kind).turn) == (kind.face != face) for kind in t.kinds
    ),
    r"On an opening Wild, the dealer’s left names": lambda t: (
        t.opening("wild").names_color and t.opening("wild").turn.seat == 1
    ),
    r"A special wild opens the round like a plain Wild": lambda t: all(
        each.names_color for each in t.openings(lambda kind: kind.wild and not kind.draw)
    ),
    rf"[Oo]n an? (?:opening )?{FACE},? (?:the dealer’s left )?draws {N}": lambda t, face, cards: (
        t.opening(face).cards == int(cards) and t.opening(face).turn.victim == 1
    ),
    r"(?:On an opening|After a) Reverse, the dealer starts": lambda t: (
        t.opening("reverse").turn.seat == 0 and not t.opening("reverse").turn.clockwise
    ),
    r"On an opening Flip card, the round starts on the dark": lambda t: t.opening("flip").flips,
}

LAUNCHER = {
    r"[Pp]ress(?:es|ed|ing)?\b|launcher": lambda t: t.agreement.box.launcher,
    r"press the launcher once|Press just once|from the launcher waits": lambda t: (
        t.rules.draw == "one" and not t.may(t.plain, t.plain, just_drawn=True)
    ),
    r"You may press (?:instead|by choice)": lambda t: not t.rules.must_play,
    r"[Pp]ress(?:es)? twice": lambda t: t.play("hit-two", t.plain).penalty == 2,
    r"On a Hit 2, the next player|A Hit 2 is played on whoever is next": lambda t: (
        t.turn("hit-two").victim == 1
    ),
    r"Hit-Fire: the next player presses until": lambda t: t.turn("hit-fire").victim == 1,
    r"Whoever pressed then misses": lambda t: not t.victim_plays(t.kind("hit-fire")),
    r"All Hit: every other player|Nobody misses a turn for it": lambda t: (
        t.turn("all-hit") == t.turn(t.plain)
    ),
    r"a Hit 2 must match|Hit 2 is pressed for, the next must": lambda t: (
        t.may("hit-two", "hit-two", hue=1) and not t.may("hit-two", t.plain, hue=1)
    ),
    r"Hit 2s do not (?:stack|add up)": lambda t: not t.stacks("hit-two", "hit-two"),
    r"A Hit 2 stacks on|a stack makes all the presses|Another Hit 2 (?:does )?pass": lambda t: (
        t.play("hit-two", "hit-two", hue=1, owed=True).penalty == 4
        and t.stacks("hit-two", "hit-two")
    ),
    r"do not block a Hit 2|Press twice and sit out": lambda t: (
        not any(t.may(name, "hit-two", owed=True) for name in ("skip", "reverse", "wild"))
    ),
    r"A plain Wild goes on a Hit 2 only after": lambda t: (
        t.may("wild", "hit-two") and not t.may("wild", "hit-two", owed=True)
    ),
    r"does not get you out of pressing": lambda t: not t.may("1", "hit-two", owed=True),
    r"Cards that a Hit 2 brings cannot be": lambda t: not t.may("1", "hit-two", by_victim=True),
    r"two players, (?:whoever plays|you can chain) [^.]*Hit 2": lambda t: t.goes_again(
        "skip", "reverse", "hit-two", players=2
    ),
    r"[Oo]n an? (?:opening )?Hit 2,? (?:the dealer’s left )?presses": lambda t: (
        t.opening("hit-two").cards == 2 and t.opening("hit-two").turn.victim == 1
    ),
    r"Hit-Fire goes back": lambda t: (
        not t.opening("hit-fire").turn and t.opening("all-hit").names_color
    ),
    rf"(?:missed UNO costs|It costs|it costs|a catch costs|in time costs|in time makes"
    rf"|silent costs) {N} press": lambda t, presses: t.cost("never") == int(presses),
    r"on their turn, or presses for|Once a Hit 2 is pressed for, it is too late": lambda t: (
        t.cost("never", "forced-draw") == 0
    ),
    r"missed UNO (?:are made at once|come on top)": lambda t: t.cost("never") > 0,
    r"You may go out on a Hit 2|last Hit 2,? (?:still hits|the next player still)": lambda t: (
        t.goes_out(t.small) and t.play(t.small, t.small, last=True).penalty == 2
    ),
    r"last Hit 2 changes nothing": lambda t: not counts_cards(t.rules),
    r"last Hit 2 cannot be stacked on": lambda t: not t.answers_last_card(),
    r"[Aa]gree first on (?:going out with )?Trade Hands": lambda t: (
        "last-swap-unclear" in t.why("trade-hands", "1", last=True)
    ),
}

CLAIMS = MATCHING | TURNS | DRAWING | STACKING | CHALLENGES | CALLING | ENDING | STARTING | LAUNCHER

# Entries and cases on which no code rules: manners, advice, the box's contents, and what a card
# does where that changes no ruling. Any other headline has to make one of the claims above.
NO_RULING = """
    wild-color-choice change-named-color all-wild-forced-swap uno-when-to-call/how
    voluntary-draw/pass draw-pile-empty both-piles-empty draw-from-discard partners
    scoring-method/lowest scoring-method/no-score scoring-method/wins scoring-method/side
    flex-cards flex-power-card flip-overview flip-card/whole flip-reveals-action flip-see-backs
    no-mercy-elimination/cards no-mercy-color-roulette/wilds no-mercy-discard-all/actions
    blank-card swap-hands-card shuffle-hands-card themed-minecraft themed-harry-potter quatro-rules
    how-to-play common-mistakes who-starts/next-round player-count deck-contents game-length
    choosing-a-deck other-decks playing-with-children age strategy house-rules our-rules
    misplay/covered misplay/change-mind hiding-cards join-or-leave lost-cards misdeal cheating
    peeking time-limit own-cards launcher/later
""".split()  # noqa: SIM905
