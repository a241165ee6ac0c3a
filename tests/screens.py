"""The address of every screen, for tests that look at them all.

A new route is found by itself. Add a screen that needs a query to `WITH_A_QUERY`.
"""

NOT_SCREENS = {
    "static",
    "home.copies.last",
    "home.copies.save_all",
    "home.follow_link",
    "home.switch_language",
    "home.health",
    "home.offline.manifest",
    "home.offline.worker",
    "home.offline.pages_to_keep",
    "scoring.board.scores",
    "scoring.pad.read",
    "table.stream.stream",
    "transfer.export_json",
    "transfer.export_zip",
    "transfer.export_csv",
}
# For the parts of an address that vary. The table's first entry after the deal is a round.
PARTS = {"round_id": 2, "player_id": 1, "topic": "stacking", "of": "flip", "token": "-", "entry": 3}
WITH_A_QUERY = [
    "/score?winner=1",
    "/referee/draw-four?enter=hand",
    "/referee/draw-four?color=red&pending=8&on_wild=yes&check=y",
    "/referee/missed-uno?called=never&next=started&check=y",
    "/referee/play?top=skip&card=skip",
    "/referee/first-card?card=skip",
    "/referee/turn?card=draw-two&player=1&direction=clockwise",
    "/ask?q=можно ли положить +2 на +2",
]


def screens(app, table):
    """Those of the table at this address, and those that no table has."""
    parts = PARTS | {"table": table.removeprefix("/t/")}
    routes = {
        rule.rule: rule.build({name: parts[name] for name in rule.arguments})[1]
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and rule.endpoint not in NOT_SCREENS
    }
    return [
        *(address for rule, address in routes.items() if f"/t/<table>{rule}" not in routes),
        *(table + address for address in WITH_A_QUERY),
        *("/referee", "/rules", "/new", "/nowhere", "/t/unknown"),
    ]
