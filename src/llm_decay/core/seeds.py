"""Seeds that follow from names, so that no draw depends on the order of the work."""

import hashlib
import json


def derive_seed(*parts: str | int) -> int:
    """A 31-bit seed, which every generator and API accepts."""
    return int.from_bytes(hashlib.sha256(json.dumps(parts).encode()).digest()[:4]) >> 1
