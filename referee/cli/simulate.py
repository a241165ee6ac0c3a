"""`referee simulate`."""

import json
import sys
from itertools import islice
from typing import Any

import click

from referee.rules.house import OPTIONS
from referee.rules.refusal import Refusal
from referee.simulator.games import play_rounds
from referee.simulator.tally import Tally


def _house_rules(
    context: click.Context, option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    rules: dict[str, str] = {}
    for pair in pairs:
        key, _, value = (part.strip() for part in pair.partition("="))
        if not value:
            raise click.BadParameter(f"write {pair!r} as key=value, such as stacking=same")
        if key not in OPTIONS:
            raise click.BadParameter(f"{key!r} is not one of {', '.join(OPTIONS)}")
        if rules.setdefault(key, value) != value:
            raise click.BadParameter(f"{key} is given two values")
    return rules


@click.command(context_settings={"show_default": True})
@click.option("--players", type=int, default=4, help="How many play: 2 to 10, or more with packs.")
@click.option("--rounds", type=click.IntRange(1), default=2000, help="How many rounds to play.")
@click.option("--seed", type=click.IntRange(0), default=1, help="One seed gives one result.")
@click.option(
    "--rule",
    "rules",
    multiple=True,
    callback=_house_rules,
    metavar="KEY=VALUE",
    help="A house rule, such as stacking=same. Repeat it for more.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def simulate(players: int, rounds: int, seed: int, rules: dict[str, str], as_json: bool) -> None:
    """Simulate rounds of classic UNO under house rules."""
    try:
        played = islice(play_rounds(rules, players, seed), min(rounds, sys.maxsize))
    except Refusal as refusal:
        raise click.UsageError(_explained(refusal)) from refusal
    hidden = not sys.stderr.isatty()
    with click.progressbar(played, rounds, "Simulating", hidden, file=sys.stderr) as progress:
        tally = Tally(progress)
    result = {"players": players, "rounds": rounds, "seed": seed, "rules": rules} | _found(tally)
    click.echo(json.dumps(result, indent=2) if as_json else _in_words(result))


def _found(tally: Tally) -> dict[str, Any]:
    return {
        "mean_turns": round(tally.mean_turns, 2) if tally.finished else None,
        "turns_margin": round(tally.turns_margin, 2) if tally.finished > 1 else None,
        "typical_hit": tally.worst_hit(50),
        "rare_hit": tally.worst_hit(95),
        "biggest_penalty": tally.biggest_penalty,
        "games": tally.games,
        "stuck": tally.stuck,
    }


def _in_words(result: dict[str, Any]) -> str:
    turns = str(result["mean_turns"] or "no round ended")
    if result["turns_margin"] is not None:
        turns += f" ± {result['turns_margin']} (95%)"
    rules = " ".join(f"{key}={value}" for key, value in result["rules"].items())
    lines = {
        "Rules": f"classic, {rules or 'by the box'}",
        "Players": result["players"],
        "Rounds simulated": f"{result['rounds']} (seed {result['seed']})",
        "Turns in a round": turns,
        "Worst hit, typical round": result["typical_hit"],
        "Worst hit, 1 round in 20": result["rare_hit"],
        "Biggest penalty": result["biggest_penalty"],
        "Games finished": result["games"],
        "Stuck rounds": result["stuck"],
    }
    return "\n".join(f"{label:<26}{value}" for label, value in lines.items())


def _explained(refusal: Refusal) -> str:
    """In the command's own terms: keys and values, where the screens have questions and labels."""
    facts = refusal.facts | {"choices": ", ".join(refusal.facts.get("choices", ()))}
    more_packs = " Add --rule packs={packs}." if "packs" in facts else ""
    message = {
        "unknown-choice": "{key} must be one of {choices}.",
        "out-of-range": "{key} must be a whole number from {least} to {most}.",
        "player-count": "Classic UNO is for {least} to {most} players.",
        "small-draw-pile": "{count} hands leave fewer than {least} cards to draw.",
        "deal-too-big": "{count} hands of {hand} cannot be dealt from {size} cards.",
        "uneven-teams": "{count} players cannot form two teams of two or more.",
        "places-in-teams": "scoring=places cannot be played with teams=yes.",
    }[refusal.code]
    return (message + more_packs).format(key=refusal.field, **facts)
