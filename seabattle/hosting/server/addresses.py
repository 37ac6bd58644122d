"""Where the host listens, and by which addresses a guest may reach it. Nothing is contacted."""

import errno
import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

from seabattle.errors import SeaBattleError, excerpt

DEFAULT_PORT = 8471
_VIRTUAL = re.compile(
    r"^(docker|br-|virbr|veth|lxc|lxd|incusbr|mpqemubr|podman|cni)"  # Linux
    r"|^(bridge1\d\d|vmenet|vnic|vmnet|vbox)"  # macOS, whose bridge0 is a real cable
    r"|virtual|vmware|hyper-v",  # Windows, which gives an adapter's description
    re.IGNORECASE,
)
"""The names of the adapters that lead to this machine's own containers and virtual machines."""


def listen(address: str | None, port: int) -> socket.socket:
    """Open the host's listening socket at this address, or with none on every interface."""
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
    """Another program, or another host, listens on the port."""

    code = "port_taken"


def bases(bound: str, port: int) -> list[str]:
    """Give the addresses with which a link to this socket may begin, the likeliest first."""
    address = ip_address(bound)
    found = _own_addresses(address.version) if address.is_unspecified else [address]
    return [f"http://{each if each.version == 4 else f'[{each}]'}:{port}" for each in found]


def _own_addresses(version: int) -> list[IPv4Address | IPv6Address]:
    """List this machine's addresses: a home network's, then a VPN's, then a virtual machine's."""
    ranked = {}
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL.search(adapter.nice_name))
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
