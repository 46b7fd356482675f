"""The frozen programs' entry point. Its file name tells each which one it is."""

import sys
from pathlib import Path

if Path(sys.executable).stem.lower() == "knn":
    from knn_desktop.cli.main import main
else:
    from knn_desktop.ui.app import main

sys.exit(main())
