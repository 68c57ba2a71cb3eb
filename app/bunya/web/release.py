"""A name for exactly this code and content. Addresses that hold it can be cached for ever."""

import hashlib
from importlib.metadata import version

from bunya.resources import DATASETS, PACKAGE, STATIC, TEMPLATES


def _fingerprint() -> str:
    digest = hashlib.sha256(" ".join(map(version, ("numpy", "scipy", "plotly", "math-core"))).encode())
    for folder in (PACKAGE, TEMPLATES, STATIC, DATASETS):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]


RELEASE = _fingerprint()
