from support.wine import IS_WINDOWS

collect_ignore_glob = [] if IS_WINDOWS else ["*"]
