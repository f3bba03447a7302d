"""Telling every server process that an event has changed."""

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

HUBS = "hubs"


def announce(event_id: int) -> None:
    """Call it from a view or through `sync_to_async`: the in-memory layer is not safe from a plain thread."""
    if layer := get_channel_layer():
        async_to_sync(layer.group_send)(HUBS, {"type": "event.changed", "event": event_id})
