"""The columns of the CSV export, for whatever writes or reads one."""

COLUMNS = (
    "game",
    "time_utc",
    "deck",
    "scoring",
    "kind",
    "round",
    "player",
    "team",
    "went_out",
    "points",
    "total",
    "counted",
    "reason",
)
# The `reason` in the last row of rounds of a game that has no result.
UNFINISHED = "unfinished"
