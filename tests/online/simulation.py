"""An evening of random people, commands and faults on two nodes. A failure is a seed, and repeats exactly.

For a longer run than the tests make: python -m tests.online.simulation FIRST_SEED COUNT
"""

import csv
import functools
import io
import sys
from collections import Counter, defaultdict

import msgspec

from leftrightcenter import downloads
from leftrightcenter.engine.declaration import Die
from leftrightcenter.engine.rules import RULES, VARIATIONS
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.effects import Erase
from leftrightcenter.online.log.audit import audit
from leftrightcenter.online.log.journal import Journal, steps_of
from leftrightcenter.online.log.load import load
from leftrightcenter.online.log.results import evenings, games_played, periods
from leftrightcenter.online.log.schema import Entry, TableConfig, not_stored
from leftrightcenter.table.debts import open_debts
from leftrightcenter.table.ledger import Ledger, Result, Score
from leftrightcenter.table.rows import Write
from leftrightcenter.table.steps import Clear, Move, Plan, Rename, Roll, Throw
from tests.online.consent import Cause, NobodyIsChargedUnasked, OnlyTheOwnerDestroys
from tests.online.invariants import MoneyInvariants
from tests.support.games import small_values
from tests.support.world import CODE, GRACE, World

NAMES = ["Ann", "Bob", "bob", "Cy", "Di", "Bot 1"]
QUESTIONS = ["pot", "chips", "turn", "last", "standings", "odds", "chart", "length", "split"]


class Evening(World):
    def __init__(self, seed):
        super().__init__(seed)
        self.disk.odds_error = 0.0005 * (seed % 2)
        for name in ("Bob", "Cy", "Di"):
            self.phone(name, languages=("de",) if name == "Cy" else (), operator=name == "Di")
        # A reader that has followed the log from its start, and what it saw at each entry.
        self.witness = Journal(CODE, msgspec.json.decode(self.disk.config, type=TableConfig), Ledger())
        self.tables, self.events = [None], {}
        self.seen, self.invariants, self.drafts = Counter(), MoneyInvariants(), {}
        self.moved_by_hand, self.debt_keys, self.clearings = set(), {}, []
        self.ownership, self.agreements = (
            OnlyTheOwnerDestroys(self.phones[0].device),
            NobodyIsChargedUnasked(),
        )
        self.disk.on_write, self.dice_state = self.check_write, None
        # Each evening has a temper of its own, since faults that are always there hide others.
        usual = {
            self.play: 40, self.serve: 60, self.poll: 10, self.tick: 6, self.come: 6, self.command: 12,
            self.go: 1.5, self.fail: 1, self.crash: 0.3, self.pause: 0.6, self.lose: 0.3,
            self.steer: 8, self.say_yes: 8, self.night: 0.1, self.settle_up: 2,
        }  # fmt: skip
        self.weights = {act: weight * self.rng.choice([0.2, 1, 1, 3]) for act, weight in usual.items()}

    def phone(self, name, **hello):
        """Every phone asks for all the news that it has not had."""
        phone = super().phone(name, **hello)
        phone.hello = msgspec.structs.replace(phone.hello, heard=0)
        return phone

    def run(self, steps):
        self.seat(
            start=False,
            rules={"chips": 1},
            stake=self.rng.choice(["", "10"]),
            real_dice=self.rng.random() < 0.3,
        )
        for act in self.rng.choices(list(self.weights), list(self.weights.values()), k=steps):
            node, phone = self.rng.choice(self.nodes), self.rng.choice(self.phones)
            act(node, phone)
            self.check_nodes()
        self.calm_down()
        self.check_agreement()
        self.check_standings()
        self.check_sheet()
        self.check_evenings()
        self.check_news()
        self.disk.run(audit(CODE))
        self.check_nobody_is_trapped()
        self.calm_down()
        self.check_play_goes_on()
        self.check_agreement()
        self.check_standings()
        return self.seen

    # What happens

    def come(self, node, phone):
        arrived = (
            not (phone.connection or node.paused)
            and phone.connect(self.nodes.index(node), phone.name) is None
        )
        if arrived and not phone.names:
            phone.send(self.rng.choice(["join", "join", "claim", "ping"]), name=phone.name)

    def lose(self, _node, phone):
        """Its owner turns up with another, while it may still be online."""
        if len(self.phones) < 7:
            self.phone(phone.name)

    def go(self, _node, phone):
        if self.reachable(phone):
            phone.disconnect()

    def play(self, _node, _phone):
        for phone in filter(self.reachable, self.phones):
            if phone.may_move and not phone.connection.backlog:
                for _ in range(self.rng.choice([1, 1, 1, 2])):  # a double tap
                    phone.move()
            between_games = not phone.game or phone.game["phase"] == "over"
            if between_games and phone.table["host"] == phone.device and self.rng.random() < 0.3:
                phone.send(self.rng.choice(["start"] * 5 + ["finish"]))
            if (phone.table["evening"] or {}).get("finished") and self.rng.random() < 0.1:
                phone.send("finish", on=False)
            if phone.may_move and phone.table["setup"]["declarable"] and self.rng.random() < 0.1:
                phone.send("declare", seat=self.rng.randrange(3))
            if phone.game and phone.device in phone.game.get("undoers", ()) and self.rng.random() < 0.1:
                phone.send("undo")

    def say_yes(self, _node, phone):
        for seat in phone.table["seats"] if self.reachable(phone) else ():
            if seat["device"] == phone.device and seat["next_game"] != "in":
                phone.send("ante", name=seat["name"], on=True)

    def night(self, _node, _phone):
        """Hours pass while no request is waiting, and no timer runs."""
        if not any(node.tickets or node.answers for node in self.nodes):
            self.slept += self.rng.choice([5, 9]) * 3600

    def settle_up(self, _node, phone):
        if not (self.reachable(phone) and phone.names and phone.game):
            return
        pick, debts, name = self.rng.choice, phone.table["debts"], self.rng.choice([*phone.names * 3, "Ann"])
        payer, yes = pick([debt["payer"] for debt in debts] or [""]), pick([True, True, False])
        keys = [debt["key"] for debt in debts if debt["payer"] == payer and not debt.get("paid")]
        kind, fields = pick([
            ("finish", {"on": yes}), *[("cover", {"name": name, "keys": keys})] * 2,
            ("mark", {"keys": [debt["key"] for debt in debts if debt.get("cover")], "paid": False}),
            ("bank", {"name": name, "on": yes}), ("declare", {"seat": pick([0, 1, 9])}), ("recall", {}),
        ])  # fmt: skip
        phone.send(kind, **fields)

    def command(self, _node, phone):
        if self.reachable(phone):
            kind, fields = self.rng.choice(self.commands(phone))
            phone.send(kind, **fields)

    def commands(self, phone):
        pick, table = self.rng.choice, phone.table
        name, rule, yes = pick(NAMES), pick(list(RULES)), pick([True, True, False])
        value = pick(
            ["wild", "classic", "CC..LW"] if isinstance(RULES[rule], Die) else small_values(RULES[rule])
        )
        settings = {
            "variation": pick(list(VARIATIONS)), "rules": {rule: value},
            "first": pick(["next", "random", "roll", "winner"]),
            "stake": pick(["", "10", "$0.25", "sweets"]), "match": pick([None, 1, 2, 3]), "real_dice": not yes,
            "prize": pick(["", "", "cake"]), "timer": pick([0, 0, 5]),
            "locked": not yes, "show_odds": yes, "pace": pick(["quick", "relaxed"]),
        }  # fmt: skip
        return [
            *[("configure", dict(self.rng.sample(list(settings.items()), pick([1, 2, 3]))))] * 4,
            *[("answer", {"seat": pick((phone.game or {}).get("waiting", [0])), "agree": yes})] * 3,
            *((kind, {"name": name}) for kind in ("join", "claim", "remove", "make_host", "make_owner")),
            *((kind, {}) for kind in ("add_bot", "start", "call_off", "clear", "undo", "roll", "ping")),
            *((kind, {}) for kind in ("nudge", "roll_for", "roll_for", "arrange")),
            *[("mark", {"keys": [debt["key"] for debt in table["debts"][: pick([1, 3])]], "paid": yes})] * 4,
            *[("configure", {"stake": pick(["20", "30", "40"])})] * 2,
            *[("configure", {"match": pick([None, 3, 4])})] * 3,
            *[("mark", {"keys": [debt["key"] for debt in table["debts"] if debt.get("paid")], "paid": False})]
            * 2,
            *[(kind, {"name": name}) for kind in ("join", "remove")],
            ("untimed", {"name": name, "on": yes}),
            *[("hand_over", {"device": pick([*table["claims"]] or ["nobody"]), "allow": yes})] * 2,
            ("rename", {"name": pick([name, *phone.names]), "to": pick([*NAMES, "Eve"])}),
            ("auto_roll", {"name": name, "on": yes}),
            ("move", {"name": name, "to": pick([0, 1, 9])}),
            ("chat", {"text": "Hello", "key": pick(["", "a", "b"])}),
            ("react", {"name": name, "emoji": "👏"}),
            ("dress", {"name": name, "look": pick([0, 1, 30])}),
            ("speak", {"languages": [pick(["en", "fr"])]}),
            ("join", {"name": name, "key": pick(["", *self.agreements.shown])}),
            *[
                (
                    "ante",
                    {
                        "name": pick([name, *phone.names]),
                        "on": yes,
                        "key": pick(["", *self.agreements.shown]),
                    },
                )
            ]
            * 2,
            ("delete", {}),
            ("propose", {"kind": pick(["equal", "fair"])}),
            ("ask", {"question": pick(QUESTIONS)}),
        ]

    def steer(self, _node, phone):
        """Somebody does what is possible just now, and what random commands would bring about too seldom."""
        here = [other for other in self.phones if self.reachable(other) and not other.connection.backlog]
        host = next((other for other in here if other.table["host"] == other.device), None)
        if not host:
            return
        table, game, pick = host.table, host.game, self.rng.choice
        if game and phone in here:
            gone = sorted(set(table["setup"]["names"]) - {seat["name"] for seat in table["seats"]})
            if gone:
                phone.send("join", name=pick(gone))
                return
        steps = [
            ("configure", {"locked": not table["locked"]}),
            ("configure", {"timer": 0 if table["timer"] else 5}),
            *[("configure", {"match": pick([None, 2, 3, 4])})] * 2,
            *[("configure", {"locked": False})] * 3 * table["locked"],
            *(("hand_over", {"device": device, "allow": pick([True, False])}) for device in table["claims"]),
            *(("mark", {"keys": [debt["key"]], "paid": not debt.get("paid")}) for debt in table["debts"][:1]),
        ]
        if not all(seat["present"] for seat in table["seats"] if seat["device"]):
            steps += [("configure", {"stake": str(int(self.now) + 50)})] * 2  # a raise behind their back
        if game and game["phase"] != "over":
            steps += [pick([("propose", {"kind": "equal"}), ("call_off", {})])]
            if not table["setup"]["real_dice"] and not table["timer"] and self.rng.random() < 0.1:
                self.now += GRACE  # the player has been slow
                steps = [("roll_for", {})]
        elif game:
            steps += [("clear", {}), *[("remove", {"name": pick(table["setup"]["names"])})] * 2]
        kind, fields = pick(steps)
        host.send(kind, **fields)

    def serve(self, node, _phone):
        """The store does a thing at one time, and its answer arrives at another."""
        if node.tickets:
            node.perform(self.rng.randrange(len(node.tickets)))
        if node.answers and not node.paused and self.rng.random() < 0.8:
            node.answer(self.rng.randrange(len(node.answers)))

    def fail(self, node, _phone):
        """An error, whether or not the thing was done."""
        if node.tickets:
            if self.rng.random() < 0.5:
                self.disk.perform(node.tickets[0].effect)
            node.answers.append((node.tickets.pop(0), not_stored()))

    def poll(self, node, _phone):
        if node in self.running:
            node.poll()

    def tick(self, _node, _phone):
        self.now += self.rng.choice([0.1, 1, 3, 3, GRACE])
        for node in self.running:
            node.ring()

    def crash(self, node, _phone):
        if node.tickets and self.rng.random() < 0.5:
            node.perform()
        node.crash()

    def pause(self, _node, _phone):
        self.nodes[1].paused = not self.nodes[1].paused

    def reachable(self, phone):
        return phone.connection and not phone.node.paused

    def calm_down(self):
        for node in self.nodes:
            node.paused = False
        for phone in self.phones:
            self.settle()
            if not phone.connection:
                phone.connect(self.rng.randrange(2))
        self.settle()

    # What must hold

    def follow_the_disk(self):
        for seq in range(self.witness.seq + 1, len(self.disk.log) + 1):
            for number, event in self.witness.follow(seq, self.disk.log[seq - 1]):
                self.events[number] = data = msgspec.json.decode(msgspec.json.encode(event))
                self.seen[data.get("kind", data["type"])] += 1
                self.clearings += [seq] * (data["type"] == "cleared")
            self.tables.append(table := self.witness.table)
            if table:
                game = table.game
                assert min(*game.chips, game.pot, game.reserve) >= 0
                assert sum(game.chips) + game.pot + game.reserve == game.paid_in + game.rules.reserve_for(
                    len(game.chips)
                )

    def cause(self, node):
        """What is behind the node's latest effect. A job that serves a connection has that among its variables."""
        room, connection = node.room, node.tickets[-1].job.gi_frame.f_locals.get("connection")
        cause = Cause(room.journal.config, room.journal.table, room.connections.present, self.wall_clock())
        if not connection:
            return cause
        request = node.tickets[-1].job.gi_frame.f_locals.get("request")
        return cause._replace(device=connection.device, request=request, operator=connection.operator)

    def check_write(self, write):
        cause, entry = self.drafts[write], msgspec.json.decode(write.entry, type=Entry)
        new = msgspec.json.decode(write.config, type=TableConfig) if write.config else cause.config
        giver = cause.device if isinstance(cause.request, wire.HandOver) else None
        self.invariants.check(write, cause.config, cause.table, cause.present, giver)
        self.ownership.check(cause, entry, new)
        # A command may first have the table drop the agreements that have lapsed.
        lapses = cause.config.agreed_until <= cause.now and not (entry.steps or entry.notices)
        self.agreements.check(cause._replace(request=None) if lapses else cause, entry, new)

    def on_effect(self, node, effect):
        if isinstance(effect, Erase):
            assert self.cause(node).device == self.ownership.owner
            node.answers.append((node.tickets.pop(), not_stored()))  # The evening must go on.
        if isinstance(effect, Write):
            journal, present = node.room.journal, node.room.connections.present
            self.drafts[effect] = self.cause(node)
            before, self.dice_state = self.dice_state, self.dice.getstate()
            if any(isinstance(step, Roll | Throw) for step in steps_of([effect.entry])):
                assert journal.table.plan.real_dice or before != self.dice_state, (
                    "a roll was not drawn afresh"
                )
            moves = any(isinstance(step, Move) for step in steps_of([effect.entry]))
            if (
                moves
                and journal.table.people
                and not any(seat.device in present for seat in journal.config.seats)
            ):
                assert journal.moment in self.moved_by_hand, "played before watchers alone"

    def on_send(self, phone, request):
        if isinstance(request, wire.Propose) or (isinstance(request, wire.Answer) and request.agree):
            self.invariants.consents.add((phone.device, getattr(request, "seat", None)))
        if isinstance(request, wire.Roll | wire.Take | wire.RollFor):
            self.moved_by_hand.add(request.moment)

    def on_message(self, phone, message):
        self.follow_the_disk()
        for line in message.get("lines", ()):
            assert self.events.get(line["id"]) == line["event"], "announced, but not stored"
        if "table" in message:
            if key := message["table"]["ante_key"]:
                self.agreements.shown[key] = msgspec.convert(message["table"]["plan"], Plan)
            clearing = sum(seq <= message["turn"] for seq in self.clearings)
            for debt in message["table"]["debts"]:
                assert self.debt_keys.setdefault(debt["key"], clearing) == clearing, "a debt's key recurs"
        self.seen[message.get("code") if message["type"] == "error" else message["type"]] += 1

    def check_nodes(self):
        """However far behind a node is, it has the table as it was at that entry."""
        self.follow_the_disk()
        for node in (node for node in self.nodes if node.room):
            journal = node.room.journal
            assert outline(journal.table) == outline(self.tables[journal.seq])
            config, playing = journal.config, journal.table and not journal.table.over
            for phone in node.phones.values() if config.locked else ():
                held = playing and any(phone.device in devices for devices in config.holders.values())
                inside = config.names_of(phone.device) or phone.device == config.owner or phone.operator
                assert inside or held or phone.connection.dismissed, "a watcher is at a locked table"

    def check_agreement(self):
        self.check_nodes()
        fresh = self.disk.run(load(CODE))
        assert outline(fresh.table) == outline(self.witness.table)
        for node in self.running:
            for name in ("config", "seq", "since", "moment", "news", "played_at"):
                assert getattr(node.room.journal, name) == getattr(fresh, name), name
        for phone in (phone for phone in self.phones if phone.connection):
            assert (phone.connection.backlog, phone.connection.questions) == ([], 0)
            shown = view(phone)
            phone.send("speak", languages=[phone.connection.lang.tag])  # which tells all afresh
            assert shown == view(phone)

    def check_standings(self):
        """They are the sum of the games' own results since they were last cleared."""
        table, number, cleared, renames = self.witness.table, 0, 0, []
        for seq, step in (
            (seq, step) for seq, entry in enumerate(self.disk.log, 1) for step in steps_of([entry])
        ):
            number = self.tables[seq].setup.number
            cleared = number if isinstance(step, Clear) else cleared
            renames += [(number, step)] if isinstance(step, Rename) else []
        results = [
            msgspec.json.decode(game.result, type=Result)
            for game in self.disk.games
            if game.result and game.number < table.setup.number
        ]
        results = [
            result for result in (*results, table and table.result) if result and result.number > cleared
        ]
        for number, step in renames:
            results = [
                result.with_names({step.name: step.to}) if result.number < number else result
                for result in results
            ]
        played, wins, net = Counter(), Counter(), Counter()
        for result in results:
            played.update(result.names)
            wins.update(result.winners)
            for name, amount in zip(result.names, result.net, strict=False):
                net[result.unit, name] += amount
            assert sum(result.net) == 0
        for ledger in (node.room.journal.table.ledger for node in self.running if table):
            assert (ledger.games, Counter(ledger.played), Counter(ledger.wins)) == (
                len(results),
                played,
                wins,
            )
            assert (
                Counter({(owed.unit, name): n for owed in ledger.accounts for name, n in owed.net.items()})
                == net
            )
            moved = Counter()
            for debt in (*open_debts(ledger), *(mark.debt for mark in ledger.marks)):
                moved.update({(debt.unit, debt.payer): -debt.amount, (debt.unit, debt.payee): debt.amount})
            moved.subtract({(paid.unit, name): n for paid in ledger.paid for name, n in paid.net.items()})
            assert moved == net, "settling up has made or lost money"

    def check_sheet(self):
        """In the CSV no game has two players of one name, and the last running totals are the standings."""
        if not (table := self.witness.table):
            return
        sheet = self.disk.run(downloads.sheet(self.disk.run(load(CODE)), (",", ".")))
        rows = [row for row in csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))) if row["won"]]
        assert len({(row["game"], row["player"]) for row in rows}) == len(rows)
        current = [row for row in rows if row.get("cleared") != "1"]
        assert {row["player"]: int(row["total wins"]) for row in current} == table.ledger.wins
        assert Counter(row["player"] for row in current) == table.ledger.played

    def check_evenings(self):
        """The evenings, as they are read from the games, add up to the totals of all time. The last is tonight."""
        if not (table := self.witness.table):
            return
        played = evenings(periods(self.disk.run(games_played(self.disk.run(load(CODE)))))[-1])
        scores = [
            functools.reduce(Score.add, (g.result for g in games if g.result), Score()) for games in played
        ]
        total = Counter()
        for score in scores:
            total.update(figures(score))
        assert total == figures(table.ledger)
        if table.ledger.tonight.games:
            assert (figures(scores[-1]), played[-1][0].opened) == (
                figures(table.ledger.tonight),
                table.ledger.evening.day,
            )
        self.seen["several evenings"] += len(scores) > 1

    def check_news(self):
        """Whoever is back has heard of the last few things that touched money, however long they were away."""
        kinds = defaultdict(list)
        for number, event in self.events.items():
            kinds[event.get("kind", event["type"])].append(number)
        recent = {
            number
            for kind in ("settled", "cleared", "handed", "took_up", "chat")
            for number in kinds[kind][-10:]
        }
        for phone in (phone for phone in self.phones if phone.connection):
            assert recent <= set(phone.lines)

    def check_nobody_is_trapped(self):
        """One player, left alone, becomes the host and can end the game; and the host who comes back has the role."""
        self.wait(GRACE + 1)
        config = msgspec.json.decode(self.disk.config, type=TableConfig)
        here = [phone for phone in self.phones if phone.connection]
        last = next((phone for phone in here if phone.names), None)
        if not last:
            return
        for phone in here:
            if phone is not last:
                phone.disconnect()
        self.wait(GRACE + 1)
        assert last.table["host"] == last.device
        table = self.witness.table
        if (
            table
            and not table.offer
            and table.game.phase in ("roll", "wild")
            and any(
                last.device in config.holders.get(name, ()) for name in set(last.names) & set(table.names)
            )
        ):
            assert last.do("propose", kind="fair") is None
            for seat in last.game.get("waiting", ()):
                if last.connection and last.game["voices"][seat] == last.device:
                    last.do("answer", seat=seat, agree=True)
            self.wait(1)
            assert self.witness.table.over
            self.seen["split alone"] += 1
        host = next(phone for phone in self.phones if phone.device == config.owner)
        if host is not last and host.connect() is None:
            self.wait(0)
            assert host.table["host"] == host.device

    def check_play_goes_on(self):
        """With the faults over and everybody back, the game ends and a new one can be played."""
        self.wait(GRACE + 1)
        for phone in (phone for phone in self.phones if not phone.connection):
            phone.connect()
        self.settle()
        self.wait(GRACE + 1)
        (host,) = (phone for phone in self.phones if phone.connection and phone.table["host"] == phone.device)
        assert host.do("configure", variation="classic", rules={"chips": 1}, first="next", stake="") is None
        # Nothing is rolled while only watchers are present.
        if not any(seat["present"] for seat in host.table["seats"]):
            assert host.do("join", name="Zed") is None
        if host.game and not self.play_out(host):
            assert self.witness.table.game.rules.drags(len(host.game["chips"]))  # as the host was warned
            return
        while sum(seat["next_game"] == "in" for seat in host.table["seats"]) < 2:
            assert host.do("add_bot") is None
        assert host.do("start") is None
        assert self.play_out(host)


def outline(table):
    return table and (table.setup, table.game, table.ledger, table.offer, table.waiting, table.result)


def figures(score):
    found = Counter({"games": score.games})
    for kind, tally in (
        ("played", score.played),
        ("wins", score.wins),
        *((a.unit, a.net) for a in score.accounts),
    ):
        found.update({(kind, name): n for name, n in tally.items()})
    return found


def view(phone):
    """What a phone shows, without what changes as time passes."""
    evening = phone.table["evening"] and {
        key: phone.table["evening"][key] for key in ("date", "games", "finished")
    }
    game = phone.game and phone.game | dict.fromkeys(("grace", "waited", "timer"))
    return phone.moment, phone.table | {"evening": evening}, game


def simulate(seeds, steps=1500):
    """Returns how often each kind of event, message and refusal came up."""
    seen = Counter()
    for seed in seeds:
        try:
            seen += Evening(seed).run(steps)
        except Exception as error:
            error.add_note(f"To repeat: python -m tests.online.simulation {seed} 1")
            raise
    return seen


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    print(dict(simulate(range(first, first + count))))
