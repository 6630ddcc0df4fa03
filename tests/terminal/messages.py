"""What a server might say to Ann, as plain data. Each player's device is the name in lower case."""

MOMENT = 7
WELCOME = {"type": "welcome", "version": 1, "code": "1", "device": "ann", "invitation": None}


def update(names=("Ann", "Bob", "Cy"), real_dice=False, **game):
    rules = {"die": "...LCR", "teams": False}
    seat = {"bot": False, "auto": False, "present": True, "look": 0}
    setup = {"number": 1, "staked": False}
    table = {
        "host": "ann",
        "owner": "ann",
        "owner_seat": "Ann",
        "locked": False,
        "pace": "normal",
        "show_odds": False,
        "seats": [seat | {"name": name, "device": name.lower()} for name in names],
        "claims": {},
        "plan": {"rules": dict(rules)},
        "variation": "",
        "stake": "",
        "setup": setup | {"names": names, "rules": rules, "real_dice": real_dice},
    } | {field: [] for field in ("how_to_play", "terms", "warnings", "standings")}
    start = {"phase": "roll", "actor": 0, "dice": 3, "chips": [3] * len(names), "pot": 0, "reserve": 0}
    view = start | {"faces": [0] * 5, "prompt": [{"text": "A move is due."}], "movers": ["ann"]} | game
    return {"type": "update", "turn": MOMENT, "lines": [], "game": view, "table": table}
