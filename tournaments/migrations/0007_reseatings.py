import json
from copy import deepcopy
from typing import Any

from django.db import migrations

from tournaments.stored.patches import Patch, apply_patch


def add_reseatings(apps: Any, schema_editor: Any) -> None:
    """Snapshots learn of their log's swaps and latecomers, so that corrections use the seats of the time."""
    games = apps.get_model("tournaments", "Game").objects.using(schema_editor.connection.alias)
    for game in games.filter(pk__in=games.filter(log__kind__in=["swap", "latecomer"]).values("pk")):
        data = json.loads(game.snapshot_data)
        if "reseatings" in data["melee"]:
            continue
        log = game.log.filter(number__lte=game.version)
        after: dict[int, list[Any]] = {0: []}
        for number, kind, action in log.order_by("number").values_list("number", "kind", "action_data"):
            after[number] = after[action["to"] if kind == "rewind" else number - 1]
            if kind in ("swap", "latecomer"):
                player = action["first" if kind == "swap" else "player"]
                after[number] = [*after[number], {"player": player, "other": action.get("second")}]
        apply_patch(data, _missing(data, after, game.version))
        games.filter(pk=game.pk).update(snapshot_data=json.dumps(data))
        for number, patch in list(
            log.filter(number__gt=1).order_by("-number").values_list("number", "back_patch")
        ):
            apply_patch(data, deepcopy(patch))
            if missing := _missing(data, after, number - 1):
                apply_patch(data, missing)
                log.filter(number=number).update(back_patch=patch + missing)


def _missing(data: dict[str, Any], after: dict[int, list[Any]], number: int) -> Patch:
    melee = data["melee"]
    patch: Patch = (
        [[["melee", "reseatings"], after[number]]] if melee.get("reseatings") != after[number] else []
    )
    for player, departure in melee["departures"].items():
        if departure.get("reseatings") != (count := len(after[data["left_in"][player]])):
            patch.append([["melee", "departures", player, "reseatings"], count])
    return patch


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_frees_tables_early")]

    operations = [migrations.RunPython(add_reseatings, migrations.RunPython.noop)]
