"""Where the files that ship with the application are."""

from pathlib import Path

# A wheel has the resources inside the package; a checkout has them beside it. Starting from
# this file, not from site-packages, avoids the stale copy that an editable install leaves there.
_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "resources"

RESOURCES: Path = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent / "resources"
