"""The filters as the build has them, by name.  tests/registry.c says what is known of each."""

import functools
import json
import shlex
import subprocess
from types import SimpleNamespace

from support.paths import BUILD


@functools.cache
def filters(registry="shipped"):
    """The registry "example" also has the filters of tests/example."""
    printed = subprocess.check_output([BUILD / "tests" / f"{registry}-registry"])
    declared = json.loads(printed, object_hook=lambda fields: SimpleNamespace(**fields))
    return {each.name: each for each in declared}


def live_filters():
    """By the operation's name, without "tessera:"."""
    return {each.operation.split(":")[1]: each for each in filters().values() if each.operation}


def preset(name, called):
    """The options of one that is shipped."""
    [options] = [each.options for each in filters()[name].presets if each.name == called]
    return dict(word.split("=", 1) for word in shlex.split(options))
