"""One pause: emblems change hands, the win is checked, two players cross, and some are reset."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.commander.actions import Knockout, Relocate
from scoring.commander.emblems import after_knockouts, free_of_emblems
from scoring.commander.game import Before, Emblems, Fate, Game, Relocation
from seating import PlayerId, Reason, Refusal
from seating.pods import POD_SIZE, Pod, cross, pod_of, put_first, turns_by_pod

MOST_RELOCATIONS = 1000


def relocate(game: Game, action: Relocate) -> tuple[Game, Relocation]:
    if not action.out:
        raise Refusal(Reason.NOBODY_NAMED)
    if len(game.relocations) >= MOST_RELOCATIONS:
        raise Refusal(Reason.TOO_MANY_RELOCATIONS)
    turns = turns_by_pod(game.pods, action.turns)
    emblems = after_knockouts(game.emblems, action.out, game.rules.gift)
    won = len(free_of_emblems(emblems)) == 1
    pods, counters, fates = game.pods, dict(game.counters), list[Fate]()
    if not won:
        crossing = _crossing(game, action)
        pods = cross(pods, turns, crossing)
        for index in (0, 1):
            fates += _fates(game, action, emblems, index, turns[index], crossing)
    for fate in fates:
        if fate.life is not None:
            counters[fate.player] = counters[fate.player].reset(fate.life)
        if fate.may_play_now and action.plays_now:
            pods = put_first(pods, fate.player)
    before = Before(game.pods, game.emblems, game.counters, game.reports)
    relocation = Relocation(len(game.relocations) + 1, action, before, emblems, tuple(fates))
    relocations = {**game.relocations, relocation.number: relocation}
    return Game(game.rules, pods, emblems, counters, {}, relocations, "emblems" if won else None), relocation


def take_back(game: Game) -> Game:
    latest = game.latest
    if latest is None:
        raise Refusal(Reason.NO_RELOCATION)
    before, counters = latest.before, dict(game.counters)
    for fate in latest.fates:
        if fate.life is not None:
            counters[fate.player] = replace(before.counters[fate.player], tax=counters[fate.player].tax)
    earlier = {number: each for number, each in game.relocations.items() if each is not latest}
    return Game(game.rules, before.pods, before.emblems, counters, before.reports, earlier)


def out_of(pod: Pod, out: Sequence[Knockout]) -> list[Knockout]:
    return [each for each in out if each.player in pod.order]


def needs_draw(pod: Pod, out: Sequence[Knockout]) -> bool:
    return len(out_of(pod, out)) in (0, POD_SIZE)


def _crossing(game: Game, action: Relocate) -> list[PlayerId]:
    crossing = []
    for index, pod in enumerate(game.pods):
        drawn = [player for player in action.drawn if pod_of(game.pods, player) == index]
        if len(drawn) != needs_draw(pod, action.out):
            raise Refusal(Reason.WRONG_DRAW)
        losers = [each.player for each in out_of(pod, action.out)]
        crossing += drawn or (losers if len(losers) == 1 else [p for p in pod.order if p not in losers])
    return crossing


def _fates(
    game: Game, action: Relocate, emblems: Emblems, index: int, turn: PlayerId, crossing: Sequence[PlayerId]
) -> Iterator[Fate]:
    """Those of one pod's players, with the one who crosses first."""
    pod, rules, mover = game.pods[index], game.rules, crossing[index]
    out = out_of(pod, action.out)
    losers = [each.player for each in out]

    def as_loser(fate: Fate) -> Fate:
        held = emblems[fate.player]
        return replace(fate, part="loser", life=rules.life(held), bottom=rules.cards_to_bottom(held))

    crossed = Fate(mover, "drawn", 1 - index, seat_of=crossing[1 - index])
    if mover in losers:
        yield as_loser(crossed)
    elif not losers:
        yield replace(crossed, may_play_now=pod.after(turn)[0] == mover)
    elif rules.wins_pod(mover, (each.by for each in out)):
        yield replace(crossed, part="winner", life=rules.life(emblems[mover]), combo=mover in action.combos)
    else:
        yield replace(crossed, part="survivor")
    yield from (as_loser(Fate(player, "loser", index)) for player in losers if player != mover)
