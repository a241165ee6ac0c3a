"""Why input was refused, in a sentence that says how to mend it."""

from collections.abc import Mapping

from referee.rules.refusal import Refusal
from referee.web.core.language import N_, _, language
from referee.words.typed import Reading

# Numbers stand where no noun has to agree with them.
MESSAGES = {
    "out-of-range": N_("Enter a whole number from %(least)s to %(most)s."),
    "text-too-long": N_("That is too long. The most characters allowed: %(most)s."),
    "too-many-accents": N_("A letter can carry up to %(most)s accents."),
    "too-many-names": N_("That is %(count)s names. Up to %(most)s people can play."),
    "out-of-date": N_("The game has changed since that screen was opened. Look again, then retry."),
    "not-a-number": N_("“%(text)s” is not a whole number, which “%(name)s” has to be."),
    # Agreements
    "places-in-teams": N_("Teams cannot play on for places: their round ends when one is out."),
    "unknown-deck": N_("There is no deck called “%(text)s”."),
    "unknown-choice": N_("“%(text)s” is not one of the choices: %(choices)s."),
    "player-count": N_("This deck is for %(least)s to %(most)s players, not %(count)s."),
    "table-size": N_("A table seats %(least)s to %(most)s players, not %(count)s."),
    "box-is-known": N_("This deck has its own name and rules, so a table does not describe it."),
    "small-draw-pile": N_(
        "Dealing to %(count)s would leave fewer than %(least)s cards to draw. Mix in another deck,"
        " or deal fewer cards."
    ),
    "head-start-for-another-game": N_(
        "That head start was for another way of scoring. Give it again, or deal without it."
    ),
    "deal-too-big": N_(
        "The deck is too small to deal these hands and turn up a card. Cards to deal: %(dealt)s."
        " Cards in the deck: %(size)s."
    ),
    "uneven-teams": N_("Two equal teams need an even number of players, from 4, not %(count)s."),
    "deck-has-no-points": N_("This deck has no points. Count wins or places, or play one round."),
    "too-many-own-rules": N_("A table can have up to %(most)s rules of its own."),
    "too-many-own-cards": N_("A table can add up to %(most)s cards of its own."),
    "own-card-needs-name": N_("Give your own card a name."),
    "own-card-needs-points": N_("Say how many points your own card is worth."),
    "card-name-taken": N_("The deck already has a card called “%(text)s”."),
    "scoring-under-way": N_(
        "The totals so far were counted another way. This can change only before the first"
        " round is scored, so start a new game for it."
    ),
    "amended-meanwhile": N_(
        "Another phone has just changed the rules. Look at them, then save again to replace its"
        " version with yours."
    ),
    # Names and seats
    "names-need-commas": N_(
        "That reads as one name. With commas between them, the players are: %(text)s."
    ),
    "no-such-seat": N_("There is a handicap for seat %(text)s, but nobody sits there."),
    "name-missing": N_("Type a name."),
    "name-too-long": N_("“%(text)s” is too long: a name can have up to %(most)s characters."),
    "name-has-comma": N_("A name cannot contain a comma or a semicolon."),
    "name-taken": N_("The name “%(text)s” is there twice. Add a letter to tell them apart."),
    "name-is-away": N_("“%(text)s” already has a seat in this game, and can come back in."),
    "totals-count": N_(
        "Give one total for each player or team, in seating order: %(count)s in all."
    ),
    "totals-unreadable": N_("Write the totals as whole numbers, such as 120, 45, 0."),
    "starting-total": N_("A starting score must be below the target: %(most)s at most."),
    "partner-total": N_("A new partner shares the team's total, so starts on 0."),
    "too-many-people": N_("One game can hold up to %(most)s people, counting those who left."),
    "too-few-staying": N_("Two opponents must stay in. To stop here, use Finish now."),
    "too-few-playing": N_("A round needs two opponents. Bring someone back in at the Table tab."),
    "player-has-left": N_("That player has left, so their score stays as it is."),
    # Photos
    "photo-unavailable": N_("This server cannot read photos. Tap the cards instead."),
    "photo-deck": N_("Photos cannot be read for this deck. Tap the cards instead."),
    "photo-not-a-picture": N_("That file is not a JPEG, PNG or WebP picture."),
    "photo-cut-off": N_("That picture is cut off. Take it again."),
    "photo-too-many-bytes": N_("That file is too big. A photo can be up to %(megabytes)s MB."),
    "photo-too-many-pixels": N_(
        "That picture is too big. A photo can be up to %(megapixels)s MP, or %(webp)s MP as WebP."
    ),
    # Typed cards
    "unknown-word": N_("“%(text)s” is not a card that I know."),
    "card-not-in-deck": N_("“%(text)s” is not a card in this deck."),
    "card-on-other-side": N_("“%(text)s” is on the other side of the cards."),
    "color-not-in-deck": N_("“%(text)s” is not a color in play here."),
    "unclear-count": N_("“%(text)s” can be read two ways. Put a comma between cards."),
    "two-readings": N_(
        "“%(text)s” can be read as %(readings)s."
        " Put commas between cards, and write a count as “x2”."
    ),
    "many-readings": N_(
        "“%(text)s” and other words here can be read in several ways."
        " Put commas between cards, and write a count as “x2”."
    ),
    "unclear-player": N_(
        "Who is “%(text)s”: %(choices)s? Name each of them, or enter this hand on its own."
    ),
    "name-or-card": N_(
        "Is “%(text)s” a player or a card? Put a colon after a name, or a comma after a card."
    ),
    "cards-without-name": N_("Whose is “%(text)s”? Add the player’s name."),
    "whose-cards": N_("Where does one hand end in “%(text)s”? Say each name before its cards."),
    "player-named-twice": N_("%(text)s is named twice. Say all their cards together."),
    "not-the-winner": N_(
        "Did %(text)s go out? Then choose them at the top. If not, give their cards."
    ),
    "name-without-cards": N_("No cards are given for “%(text)s”."),
    "negative-points": N_("Cards cannot be worth less than 0. For a minus, make an adjustment."),
    "no-cards": N_("Name a card."),
    "not-one-card": N_("“%(text)s” is not exactly one card."),
    # Rounds
    "hand-too-big": N_("A hand can hold up to %(most)s cards."),
    "round-too-big": N_("A round can be worth up to %(most)s points."),
    "beyond-deck": N_("That makes %(points)s, but the whole deck is worth only %(most)s."),
    "too-many-copies": N_(
        "That makes %(count)s of the card “%(kind)s”; the deck has only %(most)s."
    ),
    "winner-not-playing": N_("Choose who went out, from those playing this round."),
    "winner-has-cards": N_("Whoever went out has no cards left."),
    "winner-knocked-out": N_("Whoever won the round was not knocked out of it."),
    "hand-not-playing": N_("This player is not in this round."),
    "no-such-side": N_("This deck has no such side."),
    "no-knockouts": N_("Nobody is knocked out with this deck."),
    "pile-needs-hands": N_("Each player scores their own hand here, so enter them one by one."),
    "hand-missing": N_("This hand is not counted yet. If it is worth nothing, enter 0."),
    "empty-round": N_("Enter the cards that are left. If they are worth nothing, enter 0."),
    "no-places": N_("This game is not played on for places."),
    "out-twice": N_("A player can go out only once in a round."),
    "order-incomplete": N_("List everyone as they went out. Only the last may be left off."),
    "unreadable-round": N_("The server cannot read this round. Drop it and enter it again."),
    "game-unknown": N_("The server does not have the game that this round belongs to."),
    "not-in-that-game": N_("%(text)s is not in the game that the table is playing."),
    "pile-or-hands": N_("Enter the cards as one pile or hand by hand, not both."),
    "round-gone": N_("That entry is no longer on the sheet."),
    "too-many-rounds": N_("A game can have up to %(most)s rounds. Carry on in a new game."),
    "too-many-changes": N_("A game can hold up to %(most)s changes. Start a new game."),
    "reason-missing": N_("Give a reason, for the score sheet."),
    "game-over": N_("This game is over."),
    "game-discarded": N_("This game was discarded."),
    "nothing-played": N_(
        "Nobody leads before a round is scored. You can discard the game instead."
    ),
    # Phones
    "too-many-phones": N_("A table can have up to %(most)s phones. Ask the host to remove one."),
    "seat-missing": N_("Pick your name, add yourself, or just watch."),
    "dealt-since": N_("A new game has been dealt. Pick your name again."),
    "last-host": N_("A table needs a host. Make another phone host first."),
}
_QUOTED_LENGTH = 60


def add_messages(messages: Mapping[str, str]) -> None:
    """For a feature whose refusals no other meets."""
    MESSAGES.update(messages)


def explain(refusal: Refusal) -> str:
    facts = dict(refusal.facts)
    if "kind" in facts:
        facts["kind"] = facts["kind"].name(language())
    if "readings" in facts:
        facts["readings"] = _(" or ").join(map(_reading, facts["readings"]))
    if "choices" in facts:
        facts["choices"] = ", ".join(facts["choices"])
    if len(facts.get("text", "")) > _QUOTED_LENGTH:
        facts["text"] = facts["text"][:_QUOTED_LENGTH] + "…"
    return _(MESSAGES[refusal.code], **facts)


def _reading(reading: Reading) -> str:
    names = [card.kind.name(language()) for card in reading.cards] + list(map(str, reading.points))
    return f"{', '.join(names)} (= {reading.value})"
