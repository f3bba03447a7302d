"""One pause: emblems change hands, the win is checked, two players cross, and some are reset."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.commander.actions import Knockout, Relocate
from scoring.commander.emblems import after_knockouts, is_won
from scoring.commander.game import Before, Emblems, Fate, Game, Pause, Relocation
from seating import PlayerId, Reason, Refusal
from seating.pods import Pod, cross, pod_of, put_first, turns_by_pod, with_pods

MOST_RELOCATIONS = 1000


def relocate(game: Game, action: Relocate) -> tuple[Game, Relocation]:
    if not action.out:
        raise Refusal(Reason.NOBODY_NAMED)
    if len(game.relocations) >= MOST_RELOCATIONS:
        raise Refusal(Reason.TOO_MANY_RELOCATIONS)
    turns = turns_by_pod(game.pods, action.turns)
    pause = pod_of(game.pods, turns[0]), pod_of(game.pods, turns[1])
    emblems = after_knockouts(game.emblems, action.out, game.rules.gift)
    paused = {player: game.counters[player] for index in pause for player in game.pods[index].order}
    if elsewhere := [each.player for each in action.out if each.player not in paused]:
        raise Refusal(Reason.NOT_IN_THE_PAUSE, elsewhere[0])
    won = is_won(emblems, game.rules)
    pods, counters, fates = game.pods, dict(game.counters), list[Fate]()
    if not won:
        crossing = _crossing(game, action, pause)
        pods = cross(pods, turns, crossing)
        for turn, mover, other in zip(turns, crossing, reversed(crossing), strict=True):
            fates += _fates(game, action, emblems, turn, mover, other)
    for fate in fates:
        if fate.life is not None:
            counters[fate.player] = counters[fate.player].reset(fate.life)
        if fate.may_play_now and action.plays_now:
            pods = put_first(pods, fate.player)
    before = Before(game.pods, game.emblems, paused, {i: r for i, r in game.reports.items() if i in pause})
    relocation = Relocation(game.latest_number + 1, action, before, emblems, tuple(fates))
    return replace(
        _without_pause(game, pause),
        pods=pods,
        emblems=emblems,
        counters=counters,
        relocations={**game.relocations, relocation.number: relocation},
        ending="emblems" if won else None,
    ), relocation


def can_take_back(game: Game, relocation: Relocation) -> bool:
    """Its two pods have the players that it left there, and nothing later has settled the game."""
    if game.ending == "too-few" or (game.over and relocation != game.latest):
        return False
    if any(game.latest_in(index) != relocation for index in relocation.pause):
        return False
    if any(game.emblems.get(player, gain) < gain for player, gain in _gains(relocation).items()):
        return False  # They have given it to someone in another pause.
    moved = {fate.player: fate.pod for fate in relocation.fates}
    left = {p: moved.get(p, i) for i in relocation.pause for p in relocation.before.pods[i].order}
    return left == {player: index for index in relocation.pause for player in game.pods[index].order}


def take_back(game: Game, number: int | None = None) -> Game:
    latest = game.latest if number is None else game.relocations.get(number)
    if latest is None:
        raise Refusal(Reason.NO_RELOCATION)
    if not can_take_back(game, latest):
        raise Refusal(Reason.PODS_HAVE_CHANGED)
    before, counters, others = latest.before, dict(game.counters), _without_pause(game, latest.pause)
    for fate in latest.fates:
        if fate.life is not None:
            counters[fate.player] = replace(before.counters[fate.player], tax=counters[fate.player].tax)
    gained = _gains(latest)
    return replace(
        others,
        pods=with_pods(game.pods, {index: before.pods[index] for index in latest.pause}),
        emblems={player: held - gained.get(player, 0) for player, held in game.emblems.items()},
        counters=counters,
        reports={**others.reports, **before.reports},
        pauses=(*others.pauses, latest.pause),
        relocations={each.number: each for each in game.relocations.values() if each is not latest},
        ending=None,
    )


def out_of(pod: Pod, out: Sequence[Knockout]) -> list[Knockout]:
    return [each for each in out if each.player in pod.order]


def may_cross(pod: Pod, out: Sequence[Knockout]) -> list[PlayerId]:
    """By seat: its winner, or else those who are out, or else everyone. Of several, one is drawn."""
    losers = {each.player for each in out}
    still_in = [player for player in pod.seated if player not in losers]
    return still_in if len(still_in) in (1, len(pod.order)) else [p for p in pod.seated if p in losers]


def needs_draw(pod: Pod, out: Sequence[Knockout]) -> bool:
    return len(may_cross(pod, out)) > 1


def _gains(relocation: Relocation) -> dict[PlayerId, int]:
    return {player: held - relocation.before.emblems[player] for player, held in relocation.emblems.items()}


def _without_pause(game: Game, pause: Pause) -> Game:
    reports = {index: report for index, report in game.reports.items() if index not in pause}
    return replace(game, reports=reports, pauses=tuple(p for p in game.pauses if not set(p) & set(pause)))


def _crossing(game: Game, action: Relocate, pause: Pause) -> list[PlayerId]:
    if strangers := [player for player in action.drawn if player not in game.emblems]:
        raise Refusal(Reason.NOT_SEATED, strangers[0])
    choices = [may_cross(game.pods[index], action.out) for index in pause]
    chosen = [among if len(among) == 1 else [p for p in action.drawn if p in among] for among in choices]
    if any(len(one) != 1 for one in chosen) or len(action.drawn) != sum(len(each) > 1 for each in choices):
        raise Refusal(Reason.WRONG_DRAW)
    return [player for (player,) in chosen]


def _fates(
    game: Game, action: Relocate, emblems: Emblems, turn: PlayerId, mover: PlayerId, other: PlayerId
) -> Iterator[Fate]:
    """Those of one pod's players, with the one who crosses first."""
    index = pod_of(game.pods, turn)
    pod, rules = game.pods[index], game.rules
    out = out_of(pod, action.out)
    losers = [each.player for each in out]

    def as_loser(fate: Fate) -> Fate:
        held = emblems[fate.player]
        return replace(fate, part="loser", life=rules.life(held), bottom=rules.cards_to_bottom(held))

    crossed = Fate(mover, "drawn", pod_of(game.pods, other), seat_of=other)
    if mover in losers:
        yield as_loser(crossed)
    elif not losers:
        yield replace(crossed, may_play_now=pod.after(turn)[0] == mover)
    elif rules.wins_pod(mover, (each.by for each in out)):
        yield replace(crossed, part="winner", life=rules.life(emblems[mover]), combo=mover in action.combos)
    else:
        yield replace(crossed, part="survivor")
    yield from (as_loser(Fate(player, "loser", index)) for player in losers if player != mover)
