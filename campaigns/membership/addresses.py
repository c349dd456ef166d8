from ipaddress import ip_address
from urllib.parse import urlsplit


def only_works_here(url: str) -> bool:
    """Whether a link leads back to whichever computer opens it."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
