"""The addresses at which a server on this machine can be reached."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address, ip_network

import ifaddr

ALL_INTERFACES = ("0.0.0.0", "::")
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")
HOME_NETWORKS = ip_network("192.168.0.0/16")


def interfaces() -> list[tuple[str, str]]:
    """Returns the name and IPv4 address of each network interface."""
    return [(adapter.name, ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]


def reachable(found: Iterable[tuple[str, str]]) -> list[str]:
    """Returns the addresses that another device could use. The most likely one for a phone comes first."""

    def rank(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0], ip_address(interface[1])
        return name.startswith(VIRTUAL), address.is_link_local, address not in HOME_NETWORKS

    return [address for _, address in sorted(found, key=rank) if not ip_address(address).is_loopback]


def hosts_for(host: str) -> list[str]:
    """Returns the Host headers to accept when listening on `host`. The most likely address comes first."""
    if host not in ALL_INTERFACES:
        return [f"[{host}]" if ":" in host else host]
    return [*reachable(interfaces()), "127.0.0.1", socket.gethostname().lower(), local_name()]


def local_name() -> str:
    """Returns this machine's multicast DNS name, which stays the same when its IP address changes."""
    return socket.gethostname().lower().partition(".")[0] + ".local"


def raise_open_file_limit() -> None:
    """Raises the limit on open files, which is often 1,024. Each socket counts as one."""
    with suppress(ImportError, OSError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))
