"""Where the templates, static files and datasets are: inside a wheel, or at the top of a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parents[1]

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
DATASETS = _ROOT / "datasets"
FIGURE_FOLDERS = PACKAGE / "figures"
