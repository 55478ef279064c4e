"""Here the plug-in, the GEGL module and the command are those with the example filters."""

import pytest

from support.batch import command_environment
from support.gimp import Gimp


@pytest.fixture(scope="module")
def gimp_process(tmp_path_factory):
    with Gimp(tmp_path_factory.mktemp("gimp"), registry="example") as process:
        yield process


@pytest.fixture(scope="module")
def command_profile(tmp_path_factory):
    return command_environment(tmp_path_factory.mktemp("command"), "example")
