"""The address that goes into QR codes, and whether a phone has been seen to reach it."""

from dataclasses import dataclass

from tournaments.addresses import is_loopback, phone_origins
from tournaments.models import Event


@dataclass(frozen=True)
class PhoneAddress:
    origin: str
    others: list[str]
    reached: bool
    skipped: bool
    lost: str
    """The address in the codes that were handed out, if this computer no longer has it."""

    @property
    def cleared(self) -> bool:
        """Whether codes may be shown and printed."""
        return self.reached or self.skipped

    @property
    def no_network(self) -> bool:
        return is_loopback(self.origin)

    @property
    def host(self) -> str:
        """As someone would type it."""
        return self.origin.removeprefix("http://")


def phone_address(event: Event, browser_origin: str) -> PhoneAddress:
    """A check that passed at an address which this computer no longer has counts for nothing."""
    origins = phone_origins(browser_origin)
    origin = event.address if event.address in origins else origins[0]
    lost = "" if event.address in origins else event.address
    others = [each for each in origins if each != origin]
    return PhoneAddress(origin, others, origin == event.reached_address, event.check_skipped, lost)
