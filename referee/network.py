"""This computer's address on the local network."""

import re
from ipaddress import IPv4Address, ip_address

import ifaddr

# Parts of the names that containers, virtual machines and VPNs give their interfaces.
_VIRTUAL = re.compile(
    "docker|podman|lxc|lxd|cni|br-|bridge|veth|virbr|vmnet|vmenet|vnic|vbox|virtual|hyper-v|wsl"
    "|tun|tap|vpn|wg|wireguard|tailscale|^zt",
    re.I,
)


def lan_addresses() -> list[str]:
    """IPv4 addresses read from the interfaces, the likeliest home Wi-Fi one first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [
        (virtual, not address.is_private, not str(address).startswith("192.168."), str(address))
        for virtual, address in found
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(usable)]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
