"""Build hook: put the small Plotly bundle and a maths font from npm into static/vendor.

Without npm nothing is added, and the app serves the full bundle of the plotly Python package.
"""

import io
import json
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any

import brotli
from fontTools import subset, ttLib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WANTED = {
    "plotly.js-basic-dist-min": {"plotly-basic.min.js": "plotly.js", "LICENSE": "plotly-licence.txt"},
    "@fontsource/stix-two-math": {
        "files/stix-two-math-latin-400-normal.woff2": "math.woff2",
        "LICENSE": "math-licence.txt",
    },
}

# Latin and Greek with their italics, accents, scripts, arrows, operators and brackets.
GLYPHS = (
    "20-FF,2C6-2DC,300-308,391-3F5,2010-2044,2061-209C,20D7,210E,2113,211D,"
    "2190-21D4,2200-22C5,22EF,2308-230B,27E8-27E9,1D400-1D467,1D4A9,1D53C,1D6E2-1D71B"
)


def slimmed(font: bytes) -> bytes:
    """The font with only what formulas use, which is a fraction of it."""
    face, subsetter, file = (
        ttLib.TTFont(io.BytesIO(font), recalcTimestamp=False),
        subset.Subsetter(),
        io.BytesIO(),
    )
    subsetter.options.layout_features += ["ssty", "dtls", "flac"]
    subsetter.populate(unicodes=subset.parse_unicodes(GLYPHS))
    subsetter.subset(face)
    face.save(file)
    return file.getvalue()


def fetch(npm: str, pins: dict[str, str]) -> dict[str, bytes]:
    """The wanted files of each pinned package, by the name under which they are served."""
    files = {}
    for package, members in WANTED.items():
        with tempfile.TemporaryDirectory() as folder:
            command = [npm, "pack", "--silent", "--fetch-retries=1", f"{package}@{pins[package]}"]
            subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=120)
            with tarfile.open(next(Path(folder).iterdir())) as archive:
                for member, name in members.items():
                    source = archive.extractfile(f"package/{member}")
                    assert source is not None
                    files[name] = source.read()
    return files


class Bundle(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        vendor = Path(self.root, "static", "vendor")
        pins = json.loads(Path(self.root, "package.json").read_text())["dependencies"]
        stamp = vendor / "versions.json"
        if stamp.exists() and json.loads(stamp.read_text()) == pins:
            return
        shutil.rmtree(vendor, ignore_errors=True)
        npm = shutil.which("npm")
        if npm is None:
            self.app.display_warning("No npm: Bunya will serve the full Plotly bundle.")
            return
        try:
            files = fetch(npm, pins)
        except subprocess.SubprocessError as error:
            self.app.display_warning(f"npm failed, so Bunya will serve the full Plotly bundle: {error}")
            return
        files["plotly.js.br"] = brotli.compress(files["plotly.js"])
        files["math.woff2"] = slimmed(files["math.woff2"])
        vendor.mkdir()
        for name, content in files.items():
            (vendor / name).write_bytes(content)
        stamp.write_text(json.dumps(pins))
