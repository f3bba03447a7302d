"""The addresses at which phones may reach this computer."""

import re
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

EVERY_INTERFACE = "0.0.0.0"
VIRTUAL_ADAPTER = re.compile(r"docker|br-|veth|virbr|vmnet|vmware|vbox|virtual|tun|tailscale|wg\d", re.I)


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest first. Nothing is sent to find them."""
    if settings.HOST != EVERY_INTERFACE:
        return [] if is_loopback(f"http://{settings.HOST}") else [settings.HOST]
    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not address.is_loopback:
                virtual = bool(VIRTUAL_ADAPTER.search(adapter.nice_name))
                rank = (virtual, address.is_link_local, not str(address).startswith("192.168."))
                ranked.append((rank, str(address)))
    return [address for _, address in sorted(ranked)]


def is_loopback(origin: str) -> bool:
    """Whether only this computer can use the address."""
    host = urlsplit(origin).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def phone_origins(browser_origin: str) -> list[str]:
    """Addresses to offer phones, best first, given the one that a browser is using now."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    port = urlsplit(browser_origin).port
    lan = [f"http://{address}:{port}" if port else f"http://{address}" for address in lan_addresses()]
    proven = [] if is_loopback(browser_origin) else [browser_origin]
    return list(dict.fromkeys([*proven, *lan])) or [browser_origin]
