"""Online tables without a server: a store in memory, nodes that drive rooms, and phones that only know the wire."""

import json
import math
import random

import msgspec

from leftrightcenter.engine.prospects import ChartOf, Length, LengthOf, Outlook, OutlookOf, Target, TargetsOf
from leftrightcenter.narration.i18n.phrases import Phrase, say
from leftrightcenter.online import effects
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.connection import Connection
from leftrightcenter.online.decoding import read_request
from leftrightcenter.online.log.journal import encode
from leftrightcenter.online.log.load import load
from leftrightcenter.online.log.schema import TableConfig, device_of
from leftrightcenter.online.outbox import Presence, Say, Wake
from leftrightcenter.online.room import Room
from leftrightcenter.server.limits import Limits
from leftrightcenter.table.rows import Head, Stored, Write

CODE = "12345678"
EPOCH = 1_798_225_200  # The wall clock starts at 19:00 UTC on 25 December 2026.
GRACE = Limits().grace_seconds


class Disk:
    """Does for one table what the stores do, and makes up odds."""

    def __init__(self, config):
        self.config, self.since, self.log, self.games = config, 0, [], []
        self.on_write = lambda _: None
        self.odds_error = 0

    def perform(self, effect):
        match effect:
            case Write():
                return self._append(effect)
            case effects.Read(after, most) if self.config:
                first = max(self.since - 1 if after is None else after, 0)
                return Stored(
                    self.config,
                    self.since,
                    [row for row in enumerate(self.log[first:], first + 1) if row[1]][:most],
                )
            case effects.ReadArchive(after, most):
                return [game for game in self.games if game.number > after][:most]
            case effects.Erase():
                self.config = None
            case OutlookOf(game):
                return outlook(game, self.odds_error)
            case ChartOf(games):
                return [outlook(game) for game in games]
            case TargetsOf(game):
                return [Target(seat, 0.3, 0.01, True) for seat in game.targets]
            case LengthOf():
                return Length(30, 35, False)
        return None

    def _append(self, write):
        if not self.config or write.seq <= len(self.log):
            return False
        assert write.seq == len(self.log) + 1
        self.log.append(write.entry)
        self.on_write(write)
        if write.config:
            self.config, self.since = write.config, write.since
        if write.archive:
            self.games = [game for game in self.games if game.number != write.archive.number] + [
                write.archive
            ]
        return True

    def run(self, task):
        answer = None
        try:
            while True:
                answer = self.perform(task.send(answer))
        except StopIteration as end:
            return end.value


def outlook(game, error=0):
    weights = [count + 1 for count in game.chips]
    win = tuple(weight / sum(weights) for weight in weights)
    return Outlook(
        win, tuple(chance * game.paid_in for chance in win), not error, error, error * game.paid_in
    )


def unpaid(table):
    return [
        "{payer} pays {payee} {amount}.".format(**debt) for debt in table["debts"] if not debt.get("paid")
    ]


class Node:
    """A driver whose tickets wait until a test lets them be met and answered."""

    def __init__(self, world):
        self.world = world
        self.paused = False
        self._forget()

    def _forget(self):
        self.wake_at = math.inf
        self.room, self.here, self.phones, self.tickets, self.answers = None, frozenset(), {}, [], []

    def crash(self):
        for phone in self.phones.values():
            phone.connection = None
        self._forget()

    def open(self):
        if not self.room:
            journal = self.world.disk.run(load(CODE))
            self.room = Room(journal, self.world.limits, self.world.dice.randbytes, self.world.wall_clock)
        return self.room

    def feed(self, room_input, *arguments):
        for output in room_input(*arguments, self.world.now):
            if isinstance(output, Say):
                for phone in filter(None, map(self.phones.get, output.connections)):
                    phone.hear(json.loads(encode(output.message)))
                    if output.last:
                        self.phones.pop(phone.connection).connection = None
            elif isinstance(output, Wake):
                self.wake_at = output.at
            elif isinstance(output, Presence):
                self.here = output.devices
            else:
                self.tickets.append(output)
                self.world.on_effect(self, output.effect)

    def ring(self):
        if self.wake_at <= self.world.now:
            self.wake_at = math.inf
            self.feed(self.room.wake)

    def perform(self, index=0):
        ticket = self.tickets.pop(index)
        self.answers.append((ticket, self.world.disk.perform(ticket.effect)))

    def answer(self, index=0):
        self.feed(self.room.answer, *self.answers.pop(index))

    def poll(self):
        elsewhere = frozenset().union(*(node.here for node in self.world.nodes if node is not self))
        self.feed(
            self.room.hear, Head(len(self.world.disk.log), elsewhere) if self.world.disk.config else None
        )

    def drain(self):
        while self.tickets or self.answers:
            self.answer() if self.answers else self.perform()


class Phone:
    def __init__(self, world, name, languages=(), screen=False, operator=False):
        self.world, self.name, self.operator = world, name, operator
        self.hello = wire.Hello(1, world.rng.randbytes(16).hex(), CODE, "", languages, screen=screen)
        self.device = device_of(CODE, self.hello.token)
        self.node = self.connection = self.table = self.game = None
        self.moment, self.heard, self.lines = 0, [], {}

    def connect(self, node=0, claim=""):
        """The code of the refusal, if there is one."""
        self.disconnect()
        self.node, connection = self.world.nodes[node], Connection()
        connection.greet(msgspec.structs.replace(self.hello, name=claim, heard=self.last_heard))
        connection.device, connection.operator = self.device, self.operator
        self.node.phones[connection], self.connection = self, connection
        self.node.feed(self.node.open().arrive, connection, wire.Welcome(1, CODE, self.device, None))
        if connection.dismissed:
            self.node.drain()
        return None if self.connection else self.heard[-1]["code"]

    def disconnect(self):
        if connection := self.connection:
            self.node.phones.pop(connection).connection = None
            self.node.feed(self.node.room.leave, connection)

    def send(self, kind, /, **fields):
        if kind in ("join", "ante"):  # A page sends the key of the terms that it shows.
            fields.setdefault("key", self.table["ante_key"])
        request = read_request(msgspec.json.encode({"type": kind, "turn": self.moment, **fields}))
        self.world.on_send(self, request)
        self.node.feed(self.node.room.receive, self.connection, request)

    def do(self, kind, /, **fields):
        """Send, let everything follow from it, and return the code of the refusal, if there is one."""
        start = len(self.heard)
        self.send(kind, **fields)
        self.world.settle()
        return next((message["code"] for message in self.heard[start:] if message["type"] == "error"), None)

    def agree(self):
        """Say "I'm in" for each seat that is asked."""
        for seat in self.table["seats"]:
            if seat["device"] == self.device and seat["next_game"] == "undecided":
                assert self.do("ante", name=seat["name"], on=True) is None

    def hear(self, message):
        self.heard.append(message)
        if message["type"] == "update":
            self.moment, self.game, self.table = (
                message["turn"],
                message["game"],
                message.get("table", self.table),
            )
            self.lines |= {line["id"]: line for line in message["lines"]}
        self.world.on_message(self, message)

    @property
    def last_heard(self):
        return max(self.lines, default=self.hello.heard)

    @property
    def payments(self):
        return unpaid(self.table)

    @property
    def names(self):
        return [seat["name"] for seat in self.table["seats"] if seat["device"] == self.device]

    @property
    def may_move(self):
        return bool(self.connection and self.game and self.device in self.game["movers"])

    def said(self, since=0):
        """All the sentences of the lines that came with the messages from `since` on, as this phone says them."""
        lines = [line for message in self.heard[since:] for line in message.get("lines", ())]
        return " ".join(say(msgspec.convert(line["phrases"], list[Phrase]), self.names) for line in lines)

    def events(self, kind):
        return [
            line["event"]
            for line in self.lines.values()
            if kind in (line["event"]["type"], line["event"].get("kind"))
        ]

    def move(self):
        """Make the move that is due, with real dice if need be."""
        game, setup, rng = self.game, self.table["setup"], self.world.rng
        if game.get("targets"):
            self.send("take", source=rng.choice(game["targets"]))
        elif not setup["real_dice"]:
            self.send("roll")
        elif game["dice"]:
            self.send("roll", faces="".join(rng.choices(setup["rules"]["die"], k=game["dice"])))
        else:
            self.send("roll", pips=rng.randint(1, 6))


class World:
    """One table, opened by Ann."""

    def __init__(self, seed=0, **limits):
        self.rng, self.now, self.limits = random.Random(seed), 0.0, Limits(**limits)
        self.dice = random.Random(f"dice {seed}")
        self.slept = 0  # seconds that have passed on the wall clock alone
        self.nodes = [Node(self), Node(self)]
        self.phones = [Phone(self, "Ann")]
        self.disk = Disk(encode(TableConfig.opened_by("Ann", self.phones[0].device, "normal")))

    def wall_clock(self):
        return EPOCH + self.now + self.slept

    def on_message(self, phone, message):
        pass

    def on_effect(self, node, effect):
        pass

    def on_send(self, phone, request):
        pass

    def phone(self, name, **hello):
        self.phones.append(Phone(self, name, **hello))
        return self.phones[-1]

    def television(self, of=None):
        """A connected television, perhaps in the browser of a phone."""
        screen = self.phone("TV", screen=True)
        screen.device = of.device if of else screen.device
        screen.connect()
        return screen

    def seat(self, *connections, start=True, **settings):
        """Ann and these others, each on a phone of their own."""
        ann, *others = people = [self.phones[0], *map(self.phone, connections)]
        ann.connect()
        for phone in others:
            phone.connect()
            assert phone.do("join", name=phone.name) is None
        assert ann.do("configure", **settings) is None
        for phone in others:
            phone.agree()
        assert not start or ann.do("start") is None
        return people

    @property
    def running(self):
        return [node for node in self.nodes if node.room and not node.paused]

    def settle(self):
        """Let all happen that needs no time to pass."""
        for _ in range(2):
            for node in self.running:
                node.drain()
            for node in self.running:
                node.poll()
                node.drain()

    def wait(self, seconds):
        until = self.now + seconds
        self.settle()
        while (due := min((node.wake_at for node in self.running), default=math.inf)) <= until:
            self.now = max(self.now, due)
            for node in self.running:
                node.ring()
            self.settle()
        self.now = until

    def play_out(self, witness, most_moves=3000):
        """Everybody who is connected agrees to offers and moves when they may, until `witness` sees the end.

        False if the game is still going after `most_moves`.
        """
        for _ in range(most_moves):
            self.settle()
            if witness.game["phase"] == "over":
                return True
            asked = [
                (phone, seat)
                for phone in self.phones
                for seat in (phone.game.get("waiting", ()) if phone.connection else ())
                if phone.game["voices"][seat] == phone.device
            ]
            if asked:
                asked[0][0].send("answer", seat=asked[0][1], agree=True)
            elif mover := next((phone for phone in self.phones if phone.may_move), None):
                mover.move()
            else:
                due = min(node.wake_at for node in self.running)
                assert due < math.inf, "the table is stuck"
                self.wait(due - self.now + 0.001)
        return False


def throw(phone, *rolls):
    """Enter real dice: faces, or the pips of a plain die."""
    for roll in rolls:
        assert phone.do("roll", **{"pips" if isinstance(roll, int) else "faces": roll}) is None
