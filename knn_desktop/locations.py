"""Where the files that ship with the application are."""

from pathlib import Path

# A wheel has the resources inside the package; a checkout has them beside it. Starting from
# this file, not from site-packages, avoids the stale copy that an editable install leaves there.
_PACKAGE = Path(__file__).resolve().parent
_HOME = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

RESOURCES = _HOME / "resources"
DOCS = _HOME / "docs"
