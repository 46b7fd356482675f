import sys

from knn_desktop.cli.main import main

sys.exit(main())
