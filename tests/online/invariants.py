"""What must hold of every write, so that nothing which touches money happens unsaid."""

import msgspec

from leftrightcenter.online.log.schema import Entry, TableConfig
from leftrightcenter.table import steps
from leftrightcenter.table.names import name_key


class MoneyInvariants:
    """It keeps its own account of who had which seat, and takes nothing from the config's."""

    def __init__(self):
        # Each is a device, with the seat that it agreed for, or None for an offer.
        self.consents = set()
        self._dealt = {}  # the device that each player of this game was dealt in on
        self._devices = {}  # all that have had each name
        self._drawn = self._warned = False

    def check(self, write, old, table, present, giver):
        """`old` and `table` are as they stood before, and `present` is who the deciding node took to be there.

        `giver` is the device that has answered a claim, if that is what led to the write.
        """
        entry = msgspec.json.decode(write.entry, type=Entry)
        new = msgspec.json.decode(write.config, type=TableConfig) if write.config else old
        told = {(notice.kind, notice.name) for notice in entry.notices}
        for notice in (notice for notice in entry.notices if notice.kind == "renamed"):
            self._rename(notice.name, notice.text)
        assert len({name_key(seat.name) for seat in new.seats}) == len(new.seats)
        self._check_seats(old, new, table, told, giver)
        step = entry.steps[0] if entry.steps else None
        if isinstance(step, steps.Begin):
            self._check_deal(step, old, table, told)
        else:
            self._check_terms(old, new, entry, told)
            self._check_play(step, old, table, present, told)

    def _rename(self, name, to):
        self._devices[to] = self._devices.pop(name, set())
        self._dealt = {to if other == name else other: device for other, device in self._dealt.items()}

    def _check_seats(self, old, new, table, told, giver):
        kinds = {kind for kind, _ in told}
        for seat in new.seats:
            before, known = old.seat(seat.name), self._devices.setdefault(seat.name, set())
            if (before.device != seat.device) if before else not kinds & {"joined", "renamed"}:
                assert ("handed", seat.name) in told or (
                    ("returned", seat.name) in told and seat.device in known
                )
            elif (
                not before
                and seat.device
                and table
                and seat.name in table.ledger.played
                and "joined" in kinds
            ):
                assert ("took_up", seat.name) in told or seat.device in known
            known.add(seat.device)
            if before and before.device == giver and self._dealt.get(seat.name) == before.device:
                self._dealt[seat.name] = seat.device
        assert new.host == old.host or kinds & {"host", "owner"}

    def _check_terms(self, old, new, entry, told):
        said = next(
            (notice.plans for notice in entry.notices if notice.kind == "rules"), (new.plan, new.plan)
        )
        if ("match_kept", "") in told:
            said = (msgspec.structs.replace(said[0], match=old.plan.match), said[1])
        assert said == (old.plan, new.plan)
        assert (old.admitted is None) == (new.admitted is None) or told & {("locked", ""), ("unlocked", "")}
        if new.plan.match != old.plan.match:
            self._warned = ("match_dropped", "") in told

    def _check_deal(self, begin, config, last, told):
        dealt = {player.name for player in begin.players}
        for seat in config.seats:
            assert seat.name in dealt or seat.out or ("sits_out", seat.name) in told
        match = last and last.ledger.match
        if match and match.played and not match.over:
            assert begin.plan.match == match.length or self._warned, "a score is dropped unsaid"
        self._last = (self._dealt, self._drawn, self._warned)
        self._dealt = {name: config.seat(name).device for name in dealt}
        self._drawn = begin.plan.first == "random"

    def _check_play(self, step, config, table, present, told):
        if isinstance(step, steps.Undo) and table.before.setup.number < table.setup.number:
            assert not (table.plan.stake and self._drawn)  # it calls off the game that had begun
            self._dealt, self._drawn, warned = self._last
            self._warned |= warned
        elif isinstance(step, steps.CallOff):
            assert not (table.plan.stake and self._drawn)
        elif isinstance(step, steps.Mark):
            kinds = ("uncovered", "covered") if step.debts[0].cover else ("unpaid", "paid")
            assert (kinds[step.paid], step.name) in told
        elif isinstance(step, steps.Bank):
            assert ("banker", step.name) in told
        elif isinstance(step, steps.Move | steps.Declare):
            self._drawn = True
        elif isinstance(step, steps.Answer) and step.gone:
            seat = config.seat(table.names[step.seat])
            assert table.offer.kind == "fair"
            assert not seat or self._dealt[seat.name] not in present
            assert not seat or seat.device not in present or len(config.names_of(seat.device)) > 1
        elif isinstance(step, steps.Propose) or (isinstance(step, steps.Answer) and step.agree):
            if isinstance(step, steps.Propose) and step.kind == "fair":
                assert step.estimate == (step.margin > 0)
            device = self._dealt[table.names[step.seat]]
            consent = (device, step.seat if isinstance(step, steps.Answer) else None)
            name = table.names[step.seat]
            answers_anyway = any(other != name and other in table.names for other in config.names_of(device))
            assert device not in present or consent in self.consents or answers_anyway, (
                "somebody who is there was spoken for"
            )
