import os

collect_ignore_glob = [] if "TESSERA_REFERENCE" in os.environ else ["*"]
