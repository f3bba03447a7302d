"""Commander MELEE in sentences: log entries, and what an undo would change."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring import commander
from scoring.commander import Fate, Relocation, actions
from scoring.commander.emblems import free_of_emblems
from tournaments.words.phrases import Names, named

LETTERS = "AB"


def emblem_words(count: int) -> str:
    if not count:
        return _("no emblem")
    return ngettext("%(count)d emblem", "%(count)d emblems", count) % {"count": count}


def counter_words(action: actions.Count, names: Names) -> str:
    return {
        "life": _("life"),
        "poison": _("poison"),
        "tax": _("partner's tax") if action.partner else _("commander tax"),
        "damage": _("damage from %(by)s's partner")
        if action.partner
        else _("damage from %(by)s's commander"),
    }[action.counter] % {"by": names.get(action.by or 0)}


def knockout_lines(out: Sequence[actions.Knockout], names: Names) -> Iterator[str]:
    for each in out:
        if each.by in (None, each.player):
            sentence = _("%(player)s is knocked out.")
        elif each.give:
            sentence = _("%(by)s knocks out %(player)s, and gives them an emblem.")
        else:
            sentence = _("%(by)s knocks out %(player)s.")
        yield sentence % {"player": names[each.player], "by": names.get(each.by or 0)}


def relocation_lines(relocation: Relocation, names: Names) -> Iterator[str]:
    yield from knockout_lines(relocation.action.out, names)
    for fate in relocation.fates:
        if fate.seat_of is not None:
            yield _crossing_words(fate, fate.player in relocation.action.drawn, names)
    if not relocation.fates:
        winner = named(free_of_emblems(relocation.emblems), names)
        yield _("%(player)s is the only player with no emblem, and wins.") % {"player": winner}


def change_lines(old: commander.Game, new: commander.Game, names: Names) -> Iterator[str]:
    if old.over != new.over:
        yield _("The game ends.") if new.over else _("The game is no longer over, and play goes on.")
    for index, (was, will) in enumerate(zip(old.pods, new.pods, strict=True)):
        words = {"pod": LETTERS[index], "players": named(will.upcoming, names), "player": names[will.playing]}
        if set(was.order) != set(will.order):
            yield _("Pod %(pod)s is %(players)s again.") % words
        elif was.playing != will.playing:
            yield _("It is %(player)s's turn.") % words
        if (report := new.reports.get(index)) != old.reports.get(index):
            if report:
                words["players"] = named((each.player for each in report.out), names)
                yield _("The knockout of %(players)s is open, to change or withdraw.") % words
            else:
                yield _("Nobody is out in pod %(pod)s.") % words
    for player, now in new.counters.items():
        then = old.counters[player]
        figures = [
            (_("emblems"), old.emblems[player], new.emblems[player]),
            (_("life"), then.life, now.life),
            (_("poison"), then.poison, now.poison),
            (_("commander tax"), sum(then.tax), sum(now.tax)),
        ]
        if parts := [f"{what} {was} → {will}" for what, was, will in figures if was != will]:
            yield f"{names[player]}: {', '.join(parts)}."


def _crossing_words(fate: Fate, drawn: bool, names: Names) -> str:
    if drawn:
        sentence = _("%(player)s is drawn, and crosses to pod %(pod)s.")
    elif fate.combo:
        sentence = _("%(player)s wins the pod with a combo, and crosses to pod %(pod)s.")
    elif fate.part == "winner":
        sentence = _("%(player)s wins the pod, and crosses to pod %(pod)s.")
    else:
        sentence = _("%(player)s crosses to pod %(pod)s.")
    return sentence % {"player": names[fate.player], "pod": LETTERS[fate.pod]}
