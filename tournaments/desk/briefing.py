"""What the head judge reads out before the start."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.screens.scene import Scene
from tournaments.words import rules as words
from tournaments.words.phrases import minutes, points_words
from tournaments.words.time_calls import ending_words


def briefing(scene: Scene) -> list[tuple[str, str]]:
    """Each paragraph with its cue. It takes about two minutes, without house rules."""
    settings, rules = scene.settings, scene.settings.rules
    known = {
        "event": scene.event.name,
        "life": settings.starting_life,
        "range": rules.range,
        "spacing": rules.spacing,
        "survivor": points_words(settings.scoring.survivor_points),
        "prize": scene.series.kill_prize,
        "minutes": scene.game.planned_minutes,
        "limit": minutes(settings.turn_limit or 0),
        "stop": f"{scene.game.stop_time:%H:%M}" if scene.game.stop_time else "",
    }

    def said(*sentences: object) -> str:
        return " ".join(str(sentence) % known for sentence in sentences if sentence)

    reach = ngettext(
        "Your spells reach only %(range)d player on each side.",
        "Your spells reach only %(range)d players on each side.",
        rules.range,
    )
    paragraphs = {
        _("Welcome"): said(
            _("Welcome to %(event)s. You are all in one game, and start at %(life)d life."),
        ),
        _("Range"): said(
            _("Point at the player on your left. That is the only player you can attack."),
            reach,
            _("That goes for everything: “all players” means you and those in your range."),
            _("If a card says that you win the game, those in your range lose instead, and play goes on."),
        ),
        _("Turns"): said(
            _("Many of you play at once: there is a marker for every %(spacing)d players."),
            _("You play only while you hold one, and then it goes to your left."),
            _("All turns begin together, so wait for the next wave.")
            if rules.pace == "wave"
            else _("Wait if the marker ahead of you is still close."),
            _turn_end(scene),
            settings.turn_limit and _("Keep your turn to %(limit)s."),
            settings.extra_turns and _("If you get an extra turn, ask a judge when you take it."),
        ),
        _("Leaving"): said(
            _("When anyone is out, tell a judge at once. All that they own leaves with them."),
            words.credit_words(settings),
            settings.scoring.credit == "neighbour" and _("It does not matter who dealt the blow."),
            known["prize"] and _("They also get %(prize)s."),
            _("The last player in scores %(survivor)s."),
            words.ranking_words(settings),
        ),
        _("House rules"): " ".join(rule if rule.endswith(".") else f"{rule}." for rule in scene.house_rules),
        _("Time"): said(
            known["stop"] and _("We must be done by %(stop)s."),
            not known["stop"] and known["minutes"] and _("We have %(minutes)d minutes."),
            _("If I call time, it goes like this."),
            ending_words(settings),
        ),
        _("Begin"): said(
            _("Shuffle, and draw seven."), _("Raise your hand for a judge at any time. Good luck!")
        ),
    }
    return [(cue, paragraph) for cue, paragraph in paragraphs.items() if paragraph]


def _turn_end(scene: Scene) -> str:
    rules = scene.settings.rules
    if not rules.markers:
        return _("Pass it on yourself, and hand it in when a judge asks.")
    own_turns = scene.game.staffing(len(scene.judges), rules.markers_for(len(scene.seats)))[1]
    return (
        _("When you are done, tap End my turn on your phone.")
        if own_turns
        else _("Say aloud when you are done.")
    )
