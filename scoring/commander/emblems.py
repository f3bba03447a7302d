"""Knocked Out emblems: taking them, and giving them away."""

from collections.abc import Sequence

from scoring.commander.actions import Knockout
from scoring.commander.game import Emblems, Gift, HouseRules
from seating import PlayerId, Reason, Refusal


def after_knockouts(held: Emblems, out: Sequence[Knockout], gift: Gift) -> dict[PlayerId, int]:
    """Only an emblem that was held before the pause can be given."""
    emblems, givable, seen = dict(held), dict(held), set()
    for each in out:
        for player in (each.player, each.by):
            if player is not None and player not in held:
                raise Refusal(Reason.NOT_SEATED, player)
        if each.player in seen:
            raise Refusal(Reason.NAMED_TWICE, each.player)
        seen.add(each.player)
        if each.give:
            if each.by is None or each.by == each.player:
                raise Refusal(Reason.NO_GIVER, each.player)
            if not givable[each.by]:
                raise Refusal(Reason.NO_EMBLEM, each.by)
            givable[each.by] -= 1
            emblems[each.by] -= 1
        emblems[each.player] += 2 if each.give and gift == "extra" else 1
    return emblems


def free_of_emblems(emblems: Emblems) -> list[PlayerId]:
    return [player for player, held in emblems.items() if not held]


def fewest_emblems(emblems: Emblems) -> list[PlayerId]:
    fewest = min(emblems.values())
    return [player for player, held in emblems.items() if held == fewest]


def is_won(emblems: Emblems, rules: HouseRules) -> bool:
    return len(fewest_emblems(emblems) if rules.nobody_free == "fewest" else free_of_emblems(emblems)) == 1
