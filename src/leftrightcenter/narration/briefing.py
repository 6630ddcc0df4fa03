"""What players are told before a game: the rules in force, and how long it will take."""

from collections.abc import Iterator, Sequence

from leftrightcenter.engine.rules import Rules
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.sentences import face_names
from leftrightcenter.table.steps import Plan, Player

SUGGESTED_ROUND_LIMIT = 15


def how_to_play(plan: Plan, lang: Language) -> list[str]:
    _, rules, faces = lang.gettext, plan.rules, face_names(lang)
    lines = [
        lang.plural("Everybody starts with {n} chip.", "Everybody starts with {n} chips.", rules.chips),
        _("On your turn, roll one die for each chip you hold, three at most."),
        *_faces(rules, lang),
        *_running_out(rules, lang),
        *_goal(rules, lang),
    ]
    if plan.real_dice:
        listed = lang.series(f"{pips} {faces[face]}" for pips, face in enumerate(rules.die, 1))
        lines.append(_("On ordinary dice: {list}.").format(list=listed))
    return lines + terms(plan, lang)


def terms(plan: Plan, lang: Language) -> list[str]:
    """Describe the stake or prize and the length of the match, where there are any."""
    lines = _chip_worth(plan, lang)
    if plan.prize:
        lines.append(lang.gettext("The prize: {prize}.").format(prize=plan.prize))
    if plan.match:
        lines.append(lang.plural("The match is {n} game long.", "The match is {n} games long.", plan.match))
    return lines


def stake_terms(plan: Plan, lang: Language) -> list[str]:
    """Tell somebody who is asked to agree to the stake what they risk. Without a stake, there is nothing to tell."""
    _, stake, rules = lang.gettext, plan.stake, plan.rules
    if not stake:
        return []
    if rules.dot_out and rules.has_pot:
        buy_in = _("The buy-in is {amount}, and you pay it again whenever nobody has a chip.")
    else:
        buy_in = _("The buy-in is {amount}, which is the most you can lose in a game.")
    return [
        *_chip_worth(plan, lang),
        buy_in.format(amount=lang.amount(stake.amount * rules.chips, stake.unit)),
        *[_("The dice are real, and the players enter each roll.")] * plan.real_dice,
    ]


def draws_chips(rules: Rules) -> bool:
    """Whether chips that nobody paid for can come into play, so that a chip pays less than it cost."""
    return bool(rules.reserve) and "C" in rules.die


def seating(names: Sequence[str], teams: bool, lang: Language) -> list[str]:
    _ = lang.gettext
    lines = [_("The seats, in turn order: {names}.").format(names=lang.series(names))]
    if teams and len(names) > 1:
        team, rivals = lang.join(names[::2]), lang.join(names[1::2])
        lines.append(_("{team} play against {rivals}.").format(team=team, rivals=rivals))
    return lines


def warnings(rules: Rules, players: int, lang: Language) -> list[str]:
    _, found = lang.gettext, []
    if rules.drags(players):
        found.append(
            _("Under these rules no chip leaves play, so a game takes very long without a round limit.")
            if rules.endless
            else _("With so many chips and no pot, a game takes very long without a round limit.")
        )
    if rules.teams and players % 2:
        found.append(_("The teams are uneven, and the larger team is favored."))
    return found


def bot_warning(plan: Plan, players: Sequence[Player], lang: Language) -> list[str]:
    if not plan.stake or len({player.bot for player in players}) < 2:
        return []
    return [lang.gettext("Bots play for the stake too, so you may end up owing a bot, or being owed by one.")]


def game_length(rolls: float, at_least: bool, seconds_per_roll: float, lang: Language) -> str:
    _ = lang.gettext
    if at_least:
        text = _("A game takes more than {time} ({rolls} rolls).")
    else:
        text = _("A game takes about {time} ({rolls} rolls).")
    known = float(f"{rolls:.2g}")
    return text.format(time=lang.duration(known * seconds_per_roll), rolls=lang.number(known))


def _chip_worth(plan: Plan, lang: Language) -> list[str]:
    _, stake = lang.gettext, plan.stake
    if not stake:
        return []
    text = (
        _("Each starting chip costs {amount}. The reserve adds chips but no money, so a chip may pay less.")
        if draws_chips(plan.rules)
        else _("Each chip is worth {amount}.")
    )
    return [text.format(amount=lang.amount(stake.amount, stake.unit))]


def _faces(rules: Rules, lang: Language) -> Iterator[str]:
    """Explain what each face of this die does."""
    _, die = lang.gettext, rules.die
    if "L" in die and "R" in die:
        yield _("Left and right pass a chip to that neighbor, and a dot keeps it.")
    elif "L" in die:
        yield _("Left passes a chip to your left, and a dot keeps it.")
    elif "R" in die:
        yield _("Right passes a chip to your right, and a dot keeps it.")
    else:
        yield _("A dot keeps a chip.")
    if rules.has_pot:
        yield _("Center puts a chip in the pot.")
    elif "C" in die:
        yield _("Center draws a bonus chip from the reserve, while it lasts.")
    if "W" in die and rules.has_pot:
        yield _("A wild takes a chip from an opponent of your choice; three wilds take the pot.")
    elif "W" in die:
        yield _("A wild takes a chip from an opponent of your choice, but three wilds at once do nothing.")


def _running_out(rules: Rules, lang: Language) -> Iterator[str]:
    _, passes = lang.gettext, "L" in rules.die or "R" in rules.die
    if rules.knockout:
        yield _("A player with no chips is out for good.")
        if passes:
            yield _("A chip that is passed goes to the nearest player who has any.")
    elif passes:
        yield _("With no chips you are skipped, but a neighbor can bring you back.")
    else:
        yield _("With no chips you are skipped.")


def _goal(rules: Rules, lang: Language) -> Iterator[str]:
    _, n = lang.gettext, rules.round_limit
    if rules.teams:
        yield _("Alternate seats are a team, and the last team with chips is the winner.")
    elif rules.dot_out:
        yield _("To finish, be the only one with chips and roll nothing but dots.")
        if rules.has_pot:
            yield _("If nobody has a chip, everybody buys a fresh stack.")
    else:
        yield _("The last player with chips is the winner.")
    if n and rules.teams:
        yield _("From the end of round {n} on, the team with the most chips is the winner.").format(n=n)
    elif n:
        yield _("From the end of round {n} on, whoever has the most chips is the winner.").format(n=n)
    if rules.rolloff and rules.has_pot:
        yield _("Then everybody throws one die, and the highest takes the pot; ties go to the winner.")
    elif rules.rolloff:
        yield _("There is no pot, so there is no roll-off.")
    elif rules.has_pot:
        yield _("The winning team shares the pot.") if rules.teams else _("The winner takes the pot.")
