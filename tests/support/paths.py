"""Where the tests find what they run and read."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TESSERA_BUILD", ROOT / "build")).resolve()
# Published test data that is not part of the project; tests skip without it.
OUTSIDE_DATA = Path(os.environ.get("TESSERA_TEST_DATA", ROOT.parent / "shared" / "data"))
