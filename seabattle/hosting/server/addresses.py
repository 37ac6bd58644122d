"""Where the host listens, and by which addresses a guest may reach it. Nothing is contacted."""

import errno
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

from seabattle.errors import SeaBattleError, excerpt

DEFAULT_PORT = 8471
_VIRTUAL = ("docker", "br-", "virbr", "veth", "vmnet", "vbox", "lxc", "lxd", "podman", "cni")
_VIRTUAL_WORDS = ("virtual", "vmware", "hyper-v")
"""How the adapters are named that lead to this machine's own containers and virtual machines."""


def listen(address: str | None, port: int) -> socket.socket:
    """With no address, on every interface."""
    both = address is None and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in (address or "") else socket.AF_INET
    try:
        return socket.create_server((address or "", port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise PortTakenError(
                "Port {port} is in use. If a host of this save file has it, add your game to that "
                "with “sb host --add”. Otherwise choose another port with --port.",
                port=port,
            ) from None
        raise SeaBattleError(
            "sb cannot listen at {address}, port {port}. Name an address of this machine with "
            "--bind, and a port above 1023 with --port.",
            code="cannot_listen",
            address=excerpt(address or "*"),
            port=port,
        ) from None


class PortTakenError(SeaBattleError):
    code = "port_taken"


def bases(bound: str, port: int) -> list[str]:
    """How a link to a socket at this address may begin, the likeliest to work first."""
    address = ip_address(bound)
    found = _own_addresses(address.version) if address.is_unspecified else [address]
    return [f"http://{each if each.version == 4 else f'[{each}]'}:{port}" for each in found]


def _own_addresses(version: int) -> list[IPv4Address | IPv6Address]:
    """A home network's address comes before a VPN's, and both before a virtual machine's."""
    ranked = {}
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for each in adapter.ips:
            address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            usable = address.version == 4 or (version == 6 and not address.is_link_local)
            if usable and not address.is_loopback:
                at_home = str(address).startswith("192.168.")
                ranked[address] = (
                    virtual,
                    address.is_link_local,
                    address.version,
                    not at_home,
                    not address.is_private,
                )
    return sorted(ranked, key=ranked.__getitem__) or [IPv4Address("127.0.0.1")]
