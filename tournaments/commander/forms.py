"""Starting a game, and what its taps carry."""

from typing import Any, get_args

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring import commander
from scoring.commander import HouseRules, actions
from scoring.commander.counters import STARTING_LIFE
from scoring.commander.game import HAND
from tournaments.commander.snapshot import MOST_CHANGE
from tournaments.forms.events import InZoneForm
from tournaments.forms.fields import Form, IdsField, NameField, PlayerField
from tournaments.words.phrases import Names

PLAYERS = 6


class StartForm(InZoneForm):
    draw = forms.TypedChoiceField(
        label=_("Pods and turn order"),
        choices=[("True", _("Draw them")), ("False", _("As typed"))],
        coerce="True".__eq__,
        initial="True",
        widget=forms.RadioSelect,
    )
    gift = forms.ChoiceField(
        label=_("An emblem that is given"),
        choices=[("extra", _("Comes on top of the victim's own")), ("instead", _("Takes its place"))],
    )
    pod_winner = forms.ChoiceField(
        label=_("With two out, the third is pod winner"),
        choices=[
            ("last-standing", _("Whoever dealt the blows")),
            ("both-blows", _("Only if they dealt both")),
        ],
    )
    least_life = forms.IntegerField(
        label=_("Starting life never goes below"), min_value=1, max_value=STARTING_LIFE, initial=5
    )
    least_hand = forms.IntegerField(
        label=_("A new hand never goes below"), min_value=0, max_value=HAND, initial=3
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for number in range(1, PLAYERS + 1):
            field = self.fields[f"name-{number}"] = NameField(label=gettext("Player %(n)d") % {"n": number})
            field.widget.attrs.update({"autocapitalize": "words", "enterkeyhint": "next", "list": "known"})

    def name_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("name-")]

    def rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in vars(HouseRules())]

    def clean(self) -> None:
        seen = set()
        for field in self.name_fields():
            name = self.cleaned_data.get(field.name, "").casefold()
            if name and name in seen:
                self.add_error(field.name, gettext("Two players have this name. Add an initial."))
            seen.add(name)

    def names(self) -> list[str]:
        return [self.cleaned_data[field.name] for field in self.name_fields()]

    def rules(self) -> HouseRules:
        return HouseRules(**{field.name: self.cleaned_data[field.name] for field in self.rule_fields()})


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
        return actions.Report(data["turn"], out, data["combo"] and len(out) == 2)


class RelocateForm(Form):
    turn = forms.IntegerField(required=False)
    rolled_0 = forms.IntegerField(required=False)
    rolled_1 = forms.IntegerField(required=False)

    def rolled(self) -> list[int]:
        return [player for name in ("rolled_0", "rolled_1") if (player := self.cleaned_data[name])]


class NumberForm(Form):
    """Names a player or a log entry."""

    number = forms.IntegerField(min_value=0, max_value=2**31)


class RenameForm(Form):
    player = PlayerField(label=_("Who"))
    name = NameField(label=_("New name"))

    def __init__(self, data: Any, game: commander.Game, names: Names) -> None:
        super().__init__(data, auto_id="sheet-%s")
        if isinstance(field := self.fields["player"], PlayerField):
            field.choices = [(player, names[player]) for player in game.emblems]
