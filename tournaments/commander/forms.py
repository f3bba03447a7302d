"""Starting a game, and what its taps carry."""

from collections.abc import Iterable
from typing import Any, get_args

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.commander import HouseRules, actions
from scoring.commander.counters import STARTING_LIFE
from scoring.commander.game import HAND, NEW_GAME_RULES
from seating.pods import FEWEST_PLAYERS, MOST_PLAYERS
from tournaments.commander.snapshot import MOST_CHANGE
from tournaments.errors import Refused
from tournaments.forms.events import InZoneForm
from tournaments.forms.fields import Form, IdsField, NameField, PlayerField
from tournaments.forms.pasted import read_names
from tournaments.words.phrases import Names

USUAL_MINUTES = 120
MOST_MINUTES = 720


class HouseRulesForm(Form):
    nobody_free = forms.TypedChoiceField(
        label=_("If everyone holds an emblem"),
        choices=[("fewest", _("Whoever alone has the fewest wins")), ("play-on", _("Play goes on"))],
        required=False,
        empty_value=NEW_GAME_RULES.nobody_free,
    )
    gift = forms.ChoiceField(
        label=_("An emblem that is given"),
        choices=[("extra", _("Comes on top of the victim's own")), ("instead", _("Takes its place"))],
    )
    pod_winner = forms.ChoiceField(
        label=_("The last player in a pod is its winner"),
        choices=[
            ("last-standing", _("Whoever dealt the blows")),
            ("both-blows", _("Only if they dealt them all")),
        ],
    )
    least_life = forms.IntegerField(
        label=_("Starting life never goes below"), min_value=1, max_value=STARTING_LIFE, initial=5
    )
    least_hand = forms.IntegerField(
        label=_("A new hand never goes below"), min_value=0, max_value=HAND, initial=3
    )

    def rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in vars(HouseRules())]

    def rules(self) -> HouseRules:
        return HouseRules(**{field.name: self.cleaned_data[field.name] for field in self.rule_fields()})


class StartForm(InZoneForm, HouseRulesForm):
    draw = forms.TypedChoiceField(
        label=_("Pods and turn order"),
        choices=[("True", _("Draw them")), ("False", _("As typed"))],
        coerce="True".__eq__,
        initial="True",
        widget=forms.RadioSelect,
    )
    more = forms.CharField(
        label=_("More than six? One name on each line"),
        required=False,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "words"}),
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for number in range(1, FEWEST_PLAYERS + 1):
            field = NameField(label=gettext("Player %(n)d") % {"n": number}, required=False)
            field.widget.attrs.update({"autocapitalize": "words", "enterkeyhint": "next", "list": "known"})
            self.fields[f"name-{number}"] = field

    def name_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("name-")]

    def clean_more(self) -> list[str]:
        try:
            return read_names(self.cleaned_data["more"]) if self.cleaned_data["more"] else []
        except Refused as refused:
            raise forms.ValidationError(str(refused)) from refused

    def clean(self) -> None:
        if self.errors:
            return
        typed, seen = self._typed(), set()
        if len(typed) > MOST_PLAYERS:
            self.add_error("more", gettext("A game takes at most %(most)d players.") % {"most": MOST_PLAYERS})
            return
        for field, name in typed:
            if name.casefold() in seen:
                sentence = gettext("Two players have this name: %(name)s. Add an initial.")
                self.add_error(field, sentence % {"name": name})
            seen.add(name.casefold())
        if len(typed) < FEWEST_PLAYERS:
            empty = next(field.name for field in self.name_fields() if field.name not in dict(typed))
            self.add_error(empty, gettext("A game needs at least six players."))

    def names(self) -> list[str]:
        return [name for _field, name in self._typed()]

    def _typed(self) -> list[tuple[str, str]]:
        """Each name, with the field that it is in."""
        boxes = [(field.name, self.cleaned_data[field.name]) for field in self.name_fields()]
        return [box for box in boxes if box[1]] + [("more", name) for name in self.cleaned_data["more"]]


class ClockForm(Form):
    minutes = forms.IntegerField(
        label=_("Minutes from now"),
        min_value=1,
        max_value=MOST_MINUTES,
        required=False,
        help_text=_("Empty: no clock."),
    )


class DealForm(HouseRulesForm):
    minutes = forms.IntegerField(
        label=_("Minutes on the clock"),
        min_value=1,
        max_value=MOST_MINUTES,
        required=False,
        initial=USUAL_MINUTES,
        help_text=_("It never ends a game: you call time. A running clock stays as it is."),
    )
    several = forms.BooleanField(required=False)


class TimeCallForm(Form):
    game = IdsField(required=False)
    off = forms.BooleanField(required=False)


class JoinForm(Form):
    name = NameField(label=_("Their name"))
    beside = forms.IntegerField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs.update({"autocapitalize": "words", "list": "known"})


class CountForm(Form):
    player = forms.IntegerField()
    counter = forms.ChoiceField(choices=[(name, name) for name in get_args(actions.Counter)])
    change = forms.IntegerField(min_value=-MOST_CHANGE, max_value=MOST_CHANGE)
    by = forms.IntegerField(required=False)
    partner = forms.BooleanField(required=False)
    relocations = forms.IntegerField(min_value=0)

    def count(self) -> actions.Count:
        return actions.Count(**{name: self.cleaned_data[name] for name in actions.Count.__dataclass_fields__})


class ReportForm(Form):
    """`by` has one entry for each of `out`, which is nought for nobody."""

    turn = forms.IntegerField()
    out = IdsField(required=False)
    by = IdsField(required=False)
    give = IdsField(required=False)
    combo = forms.BooleanField(required=False)

    def clean(self) -> None:
        if not self.errors and len(self.cleaned_data["out"]) != len(self.cleaned_data["by"]):
            raise forms.ValidationError(gettext("Say who knocked out each player."))

    def report(self) -> actions.Report:
        data = self.cleaned_data
        pairs = zip(data["out"], data["by"], strict=True)
        out = tuple(actions.Knockout(player, by or None, player in data["give"]) for player, by in pairs)
        return actions.Report(data["turn"], out, data["combo"])


class RelocateForm(Form):
    turn = forms.IntegerField(required=False)

    def __init__(self, data: Any) -> None:
        """A real die's choice in a pod comes as `rolled_` and that pod's index."""
        super().__init__(data)
        for name in sorted(name for name in data if name.startswith("rolled_")):
            self.fields[name] = forms.IntegerField(required=False)

    def rolled(self) -> list[int]:
        return [player for name, player in self.cleaned_data.items() if name != "turn" and player]


class NumberForm(Form):
    """Names a player or a log entry."""

    number = forms.IntegerField(min_value=0, max_value=2**31)


class RenameForm(Form):
    player = PlayerField(label=_("Who"))
    name = NameField(label=_("New name"))

    def __init__(self, data: Any, players: Iterable[int], names: Names) -> None:
        super().__init__(data, auto_id="sheet-%s")
        if isinstance(field := self.fields["player"], PlayerField):
            field.choices = [(player, names[player]) for player in players]
