"""Past games as someone would list them on paper, and the standings that they add up to."""

from fractions import Fraction

# Nobody who is dealt in has one of these names.
OLD_FRIENDS = ["Uma", "Vic", "Юля", "Zoë"]


def places(totals, lowest_wins=False):
    better = (lambda a, b: a < b) if lowest_wins else (lambda a, b: a > b)
    return {
        name: 1 + sum(better(other, total) for other in totals.values())
        for name, total in totals.items()
    }


def standings(games, first, last):
    """`games` are (date, places by name). Gives games, wins and the share beaten, by name."""
    wins, shares = {}, {}
    for day, game in games:
        for name, place in game.items() if first <= day <= last else ():
            others = [theirs for other, theirs in game.items() if other != name]
            beaten = sum(1 if place < theirs else 0.5 * (place == theirs) for theirs in others)
            shares.setdefault(name, []).append(Fraction(beaten) / len(others))
            wins[name] = wins.get(name, 0) + Fraction(place == 1, 1 + others.count(1))
    return {
        name: (len(own), float(wins[name]), float(sum(own) / len(own)))
        for name, own in shares.items()
    }
