"""The desk's live screens."""

from tournaments.desk.handouts import bundles
from tournaments.models import Role
from tournaments.screens.regions import PER_ROLE, Region, Screen, Variants, layout_alone
from tournaments.screens.scene import Scene

LIST = Region("desk", PER_ROLE, layout_alone, "desk/regions/desk.html")
VOLUNTEER = Screen(
    Role.DESK, Scene, (Region("desk_count", PER_ROLE, layout_alone, "desk/regions/desk_count.html"), LIST)
)
DESK = Screen(
    Role.ORGANIZER,
    Scene,
    (
        Region("desk_head", inputs=layout_alone, template="desk/regions/desk_head.html"),
        LIST,
    ),
)
WITH_BUNDLES = Variants(context=lambda scene, _audience: {"bundles": bundles(scene)})
HANDOUTS = Screen(
    Role.ORGANIZER,
    Scene,
    (
        Region("handouts", WITH_BUNDLES, layout_alone, "desk/regions/handouts.html"),
        Region("purse", inputs=layout_alone, template="desk/regions/purse.html"),
    ),
)
