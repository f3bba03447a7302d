"""Recording a departure where it belongs in the order of leaving, however late the news is."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

import scoring
from scoring import Departure, LateDeparture
from seating.actions import Depart
from tournaments.actions.play import perform
from tournaments.actions.taps import Decision, Receipt, Tap, refusals_in_words
from tournaments.errors import Moot, Outdated, Refused
from tournaments.log.history import History
from tournaments.models import Game, PlayerReport
from tournaments.stored.entries import Logged
from tournaments.words.log import departure_words, who_and_when
from tournaments.words.phrases import named

MOST_ENTRIES = 10_000
SAME_NEWS = timedelta(minutes=5)
"""A report that is older was about something else, unless someone accepts it."""


def as_it_happened(game: Game, departure: Depart, at: datetime | None) -> Depart:
    """Ahead of whatever has been recorded since `at`."""
    if at is None or (game.ended_at and at > game.ended_at):
        return departure
    melee, left_in = game.snapshot.melee, game.snapshot.left_in
    since = History(game).standing(
        MOST_ENTRIES, Q(at__gt=at, kind__in=["out", "late-out", "swap", "latecomer"])
    )
    numbers = {entry.number for entry in since}
    # A correction can put a newly logged departure ahead of older ones.
    last_earlier = max(
        (d.order for d in melee.departures.values() if left_in[d.player] not in numbers), default=0
    )
    later = [each for each in melee.departures.values() if each.order > last_earlier]
    reseated = sum(entry.kind in ("swap", "latecomer") for entry in since)
    if not (later or reseated or melee.circle.ending == "time"):
        return departure
    before = min(later, key=lambda each: each.order).player if later else None
    return LateDeparture(
        **vars(departure), before=before, reseatings=max(0, len(melee.reseatings) - reseated)
    )


def scorers_of(game: Game, departure: Depart) -> str:
    with refusals_in_words(game):
        _after, happened = scoring.apply(game.snapshot.melee, departure)
    return ",".join(str(each.scorer) for each in happened if isinstance(each, Departure))


def record_departure(tap: Tap, departure: Depart, scorers: str = "") -> Receipt:
    """`scorers` is who the confirmation said would score, as `scorers_of` gives it."""
    return perform(tap, lambda game: decide_departure(game, departure, tap.at, scorers))


def decide_departure(
    game: Game, departure: Depart, at: datetime | None, scorers: str = ""
) -> Decision[Logged]:
    """Call it inside the lock."""
    refuse_second_departure(game, departure.players, departure)
    at = earliest_news(game, departure, at)
    action = as_it_happened(game, departure, at)
    if scorers and scorers != scorers_of(game, action):
        raise Outdated(_("A neighbour has just left, which changes who scores. Check it and confirm again."))
    return Decision(action, at=at)


def earliest_news(game: Game, departure: Depart, at: datetime | None) -> datetime | None:
    """`at`, or the time of a recent report of it that nobody has disputed. None means just now."""
    reports = game.reports.filter(
        kind=PlayerReport.Kind.OUT,
        player__in=departure.players,
        closed=False,
        disputed=False,
        at__gte=(at or timezone.now()) - SAME_NEWS,
    )
    moments = [*reports.values_list("at", flat=True), *([at] if at else [])]
    if not moments or game.started_at is None:
        return None
    return min(max(min(moments), game.started_at), timezone.now())


def refuse_second_departure(game: Game, players: Sequence[int], news: Depart | None = None) -> None:
    """It is moot only if all of them are out, and in the way that the `news` has it."""
    departures, left_in = game.snapshot.melee.departures, game.snapshot.left_in
    if not (out := [player for player in players if player in departures]):
        return
    names, by_killer = game.event.player_names(), game.settings.scoring.credit == "killer"
    words = {
        "player": names[out[0]],
        "by": who_and_when(game.log.get(number=left_in[out[0]]), game.event.zone),
    }
    already = _("%(player)s is already out (%(by)s).") % words
    if still_in := [player for player in players if player not in departures and player in names]:
        raise Outdated(
            f"{already} " + _("Still in: %(players)s. Confirm again.") % {"players": named(still_in, names)}
        )
    for was in (departures[player] for player in out):
        if news and (was.scores != news.scores or (by_killer and was.by != news.by)):
            advice = _(
                "That was recorded differently: %(departure)s If it is wrong, undo it or tell the organizer."
            )
            raise Refused(f"{already} " + advice % {"departure": departure_words(was, names)})
    raise Moot(f"{already} " + _("Nothing was changed."))
