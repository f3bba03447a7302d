"""Commander MELEE's two pods: their turn orders, and two players trading places."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from seating.refusals import Reason, Refusal
from seating.ring import PlayerId

POD_SIZE = 3


@dataclass(frozen=True)
class Pod:
    order: tuple[PlayerId, ...]
    """From whoever played first after the latest relocation."""
    turns: int = 0
    """How many have ended since then. It stays at nought for a group that does not track turns."""

    @property
    def playing(self) -> PlayerId:
        return self.order[self.turns % POD_SIZE]

    @property
    def upcoming(self) -> tuple[PlayerId, ...]:
        """The turn order from whoever is playing."""
        return self.after(self.order[(self.turns - 1) % POD_SIZE])

    def after(self, player: PlayerId) -> tuple[PlayerId, ...]:
        """The turn order once that player's turn is over."""
        cut = self.order.index(player) + 1
        return self.order[cut:] + self.order[:cut]


Pods = tuple[Pod, Pod]


def seat(orders: Sequence[Sequence[PlayerId]]) -> Pods:
    if [len(order) for order in orders] != [POD_SIZE, POD_SIZE]:
        raise Refusal(Reason.NOT_TWO_PODS)
    everyone = [*orders[0], *orders[1]]
    if twice := [player for player in everyone if everyone.count(player) > 1]:
        raise Refusal(Reason.NAMED_TWICE, twice[0])
    return Pod(tuple(orders[0])), Pod(tuple(orders[1]))


def pod_of(pods: Pods, player: PlayerId) -> int:
    """Nought or one."""
    for index, pod in enumerate(pods):
        if player in pod.order:
            return index
    raise Refusal(Reason.NOT_SEATED, player)


def turns_by_pod(pods: Pods, turns: Sequence[PlayerId]) -> list[PlayerId]:
    if sorted(pod_of(pods, player) for player in turns) != [0, 1]:
        raise Refusal(Reason.NOT_ONE_TURN_EACH)
    return sorted(turns, key=lambda player: pod_of(pods, player))


def give_turn(pods: Pods, player: PlayerId) -> Pods:
    index = pod_of(pods, player)
    pod = pods[index]
    return _with(pods, index, replace(pod, turns=pod.turns + pod.upcoming.index(player)))


def cross(pods: Pods, turns: Sequence[PlayerId], crossing: Sequence[PlayerId]) -> Pods:
    """Each pod goes on with its next player, and its newcomer is last. Both lists are by pod."""
    orders = [
        [*(player for player in pod.after(turns[index]) if player != crossing[index]), crossing[1 - index]]
        for index, pod in enumerate(pods)
    ]
    return seat(orders)


def put_first(pods: Pods, player: PlayerId) -> Pods:
    index = pod_of(pods, player)
    return _with(pods, index, Pod((player, *(other for other in pods[index].order if other != player))))


def _with(pods: Pods, index: int, pod: Pod) -> Pods:
    return (pods[0], pod) if index else (pod, pods[1])
