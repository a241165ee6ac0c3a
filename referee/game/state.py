"""A game at one moment."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from referee.game.events import PastResult, Presence, RulingRecorded
from referee.rules import scoring
from referee.rules.agreement import Agreement
from referee.rules.handicaps import Handicap
from referee.rules.house import HouseRules


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    # The name on sitting down, which links this player to the table's earlier games.
    first_name: str
    # 1 or 2 with partners; otherwise the player's own id.
    team: int
    presence: Presence = Presence.SEATED
    # The total on leaving, as a partner's later rounds must not change it.
    left_with: int = 0
    # The round during which they last came or went.
    moved_in: int = 0
    # A place in the palette, from 0.
    color: int = 0
    handicap: Handicap = field(default_factory=Handicap)


@dataclass(frozen=True)
class Round:
    id: int
    number: int
    result: scoring.Result
    agreement: Agreement
    # Who was dealt in, and their teams.
    teams: Mapping[int, int]
    points: Mapping[int, int]
    # The id of the entry that last set the result.
    revision: int
    # False once a correction has ended the game before this round.
    counted: bool = True
    # Who would have been dealt in, but for a wrong total that has since been corrected.
    missed: tuple[int, ...] = ()


@dataclass(frozen=True)
class Adjustment:
    """Points from outside a round. With no reason, it is the score that a player came in on."""

    id: int
    player: int
    points: int
    reason: str = ""
    counted: bool = True
    is_head_start: bool = False


@dataclass(frozen=True)
class Ruling:
    id: int
    round_number: int
    verdict: RulingRecorded


@dataclass(frozen=True)
class Terms:
    """An agreement, with the entry that made it and the first round that it covers."""

    id: int
    at: int
    agreement: Agreement
    from_round: int = 1


class Ending(StrEnum):
    PLAYED_OUT = "played-out"
    FINISHED_EARLY = "finished-early"
    DECIDER = "decider"


@dataclass(frozen=True)
class Outcome:
    teams: tuple[int, ...]
    ending: Ending

    @property
    def tied(self) -> bool:
        return len(self.teams) > 1


@dataclass(frozen=True)
class Game:
    # In seating order, leavers included.
    players: tuple[Player, ...]
    # The first agreement and every amendment.
    terms: tuple[Terms, ...]
    # What the round now being played goes by, or what the game ended under.
    agreement: Agreement
    # What the next round in the log is scored by. No result affects it, so no correction can.
    next_agreement: Agreement
    # Each player's own points; `total` adds partners together.
    points: Mapping[int, int]
    # Whose deal it is, even if they are away; `dealer` passes it on.
    deal: int
    sheet: tuple[Round | Adjustment, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    rounds_played: int = 0
    rounds_not_counted: int = 0
    outcome: Outcome | None = None
    # The teams now playing a deciding round.
    deciding: tuple[int, ...] = ()
    mixes_decks: bool = False
    discarded: bool = False
    # Once a correction has ended the game earlier: who joined after that, and who came or went.
    # It changes nothing in the result, but it says who is here for the next game.
    latecomers: frozenset[int] = frozenset()
    moved_after_the_end: Mapping[int, Presence] = field(default_factory=dict)
    # Set for a game that was played away from the app.
    past: PastResult | None = None

    @property
    def rules(self) -> HouseRules:
        return self.agreement.rules

    @property
    def round_number(self) -> int:
        """The round now being played."""
        return self.rounds_played + self.rounds_not_counted + 1

    @property
    def in_play(self) -> bool:
        return self.outcome is None and not self.discarded and not self.past

    @property
    def waiting(self) -> Agreement | None:
        """What has been agreed for the next round, if that differs from this one's."""
        agreed = self.terms[-1].agreement
        return None if agreed == self.agreement else agreed

    @property
    def is_empty(self) -> bool:
        """Whether it was dealt and nothing more."""
        later = (line for line in self.sheet if line.id != self.terms[0].id)
        return not (any(later) or self.rulings or self.outcome or self.past)

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        """Those that were scored here, each an entry that can be corrected."""
        return () if self.past else self.every_round

    @cached_property
    def every_round(self) -> tuple[Round, ...]:
        return tuple(line for line in self.sheet if isinstance(line, Round))

    @property
    def has_totals(self) -> bool:
        return not self.past or bool(self.past.totals)

    @cached_property
    def head_starts(self) -> Mapping[int, int]:
        lines = (line for line in self.sheet if isinstance(line, Adjustment))
        return {line.player: line.points for line in lines if line.is_head_start}

    @cached_property
    def names(self) -> Mapping[int, str]:
        return {player.id: player.name for player in self.players}

    @cached_property
    def team_names(self) -> Mapping[int, str]:
        """A name for each column of the score sheet: a player's, or all the partners'."""
        teams = dict.fromkeys(player.team for player in self.players)
        return {team: " + ".join(p.name for p in self.players if p.team == team) for team in teams}

    @cached_property
    def team_totals(self) -> Mapping[int, int]:
        """The total of each team that has someone who has not left."""
        totals = {p.team: 0 for p in self.players if p.presence is not Presence.LEFT}
        for player in self.players:
            if player.team in totals:
                totals[player.team] += self.points[player.id]
        return totals

    @cached_property
    def late_teams(self) -> frozenset[int]:
        """Teams in which everyone came after the game had ended."""
        in_time = {player.team for player in self.players if player.id not in self.latecomers}
        return frozenset(self.team_totals.keys() - in_time)

    @cached_property
    def onlookers(self) -> frozenset[int]:
        """Teams with no round and no points, whose 0 must not win a game of lowest totals."""
        given: Counter[int] = Counter()
        for player in self.players:
            given[player.team] += self.head_starts.get(player.id, 0)
        idle = {team for team, total in self.team_totals.items() if total == given[team]}
        idle |= self.late_teams
        for line in self.rounds:
            if idle and line.counted:
                idle -= set(line.teams.values())
        none_played = not self.rounds_played or len(idle) == len(self.team_totals)
        return self.late_teams if none_played else frozenset(idle)

    def total(self, player: Player) -> int:
        if player.presence is Presence.LEFT:
            return player.left_with
        return self.team_totals[player.team]

    def is_eliminated(self, player: Player) -> bool:
        return scoring.is_eliminated(self.total(player), self.rules)

    @cached_property
    def playing(self) -> tuple[Player, ...]:
        """Who is dealt into the round now being played, in seating order."""
        return tuple(
            player
            for player in self.players
            if player.presence is Presence.SEATED
            and (player.team in self.deciding if self.deciding else not self.is_eliminated(player))
        )

    @cached_property
    def teams(self) -> Mapping[int, int]:
        return {player.id: player.team for player in self.playing}

    def teams_with(self, order: Iterable[int]) -> Mapping[int, int]:
        """Playing for places, whoever has gone out keeps their place if they then leave."""
        out = set(order)
        gone = (p for p in self.players if p.id in out and p.moved_in == self.round_number)
        return {**self.teams, **{player.id: player.team for player in gone}}

    @cached_property
    def missed(self) -> Mapping[int, list[int]]:
        """By player, the numbers of the rounds that a since corrected total kept them out of."""
        numbers: dict[int, list[int]] = {}
        for line in self.rounds:
            for player in line.missed:
                numbers.setdefault(player, []).append(line.number)
        return numbers

    @property
    def winners(self) -> tuple[Player, ...]:
        teams = self.outcome.teams if self.outcome and not self.discarded else ()
        return tuple(
            player
            for player in self.players
            if player.team in teams
            and player.presence is not Presence.LEFT
            and player.id not in self.latecomers
        )

    @property
    def still_here(self) -> tuple[Player, ...]:
        """Who has not gone home, in seating order."""
        moved = self.moved_after_the_end
        return tuple(p for p in self.players if moved.get(p.id, p.presence) is not Presence.LEFT)

    @cached_property
    def dealer(self) -> int:
        return self.dealer_among(self.teams)

    def dealer_among(self, dealt_in: Collection[int]) -> int:
        order = list(self.names)
        at = order.index(self.deal)
        return next((other for other in order[at:] + order[:at] if other in dealt_in), self.deal)

    def left_of(self, player_id: int) -> int:
        """The next player clockwise who is dealt in."""
        order = list(self.names)
        at = order.index(player_id) + 1
        return next((other for other in order[at:] + order[:at] if other in self.teams), player_id)

    def seat_after(self, player_id: int) -> int:
        """The next player clockwise, even if they are away."""
        order = list(self.names)
        return order[(order.index(player_id) + 1) % len(order)]

    def player(self, player_id: int | None) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    @property
    def round_in_dispute(self) -> int:
        """The round being played, or after the game its last."""
        return self.round_number if self.in_play else max(self.round_number - 1, 1)

    def given_in_this_round(self, verdict: RulingRecorded) -> Ruling | None:
        alike = (ruling for ruling in reversed(self.rulings) if ruling.verdict == verdict)
        return next((each for each in alike if each.round_number == self.round_in_dispute), None)

    def find_round(self, round_id: int) -> Round | None:
        return next((line for line in reversed(self.rounds) if line.id == round_id), None)
