"""The desk's live screens."""

from tournaments.desk.handouts import bundles
from tournaments.models import Role
from tournaments.screens.regions import Region, Screen, Variants, layout_alone
from tournaments.screens.scene import Scene

DESK = Screen(
    Role.ORGANIZER,
    Scene,
    (
        Region("desk_head", inputs=layout_alone, template="desk/regions/desk_head.html"),
        Region("desk", inputs=layout_alone, template="desk/regions/desk.html"),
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
