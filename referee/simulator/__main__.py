"""`make figures`: measure the house rules again, and rewrite the data file."""

import sys
from pathlib import Path

import click

from referee.simulator import study
from referee.simulator.figures import FILE, shipped, write_figures

_FILE = click.Path(exists=True, dir_okay=False, writable=True, path_type=Path)


@click.command()
@click.option("--data", type=_FILE, default=Path(__file__).parent / FILE, help="The file to write.")
@click.option("--only-new", is_flag=True, help="Keep the figures that are there already.")
def regenerate(data: Path, only_new: bool) -> None:
    """Measure every house rule against the box. This takes some minutes."""
    kept = {(each.key, each.value, each.players): each for each in shipped() if only_new}
    with click.progressbar(study.cases(), label="Simulating", file=sys.stderr) as cases:
        figures = [kept.get(case) or study.measure(*case) for case in cases]
    with data.open("w", encoding="utf-8", newline="") as file:
        write_figures(figures, file)
    rounds = sum(figure.rounds for figure in figures)
    click.echo(f"Wrote {len(figures)} figures from {rounds:,} rounds to {data}.")


if __name__ == "__main__":
    regenerate()
