import sys

from knn_desktop.ui.app import main

sys.exit(main())
