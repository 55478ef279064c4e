import functools

import pytest

from support.batch import command_environment, run_command, run_procedure


@pytest.fixture(scope="session")
def command_profile(tmp_path_factory):
    return command_environment(tmp_path_factory.mktemp("command"))


@pytest.fixture
def tessera(command_profile, tmp_path):
    """Runs the command in the test's folder.  Keywords are environment variables."""
    return functools.partial(run_command, command_profile, tmp_path)


@pytest.fixture
def batch(gimp):
    """Calls the procedure in the shared GIMP, which is much quicker."""
    return functools.partial(run_procedure, gimp)
