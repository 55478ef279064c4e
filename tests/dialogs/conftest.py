import pytest

from support.desktop import Desktop


@pytest.fixture(scope="session")
def desktop_process(tmp_path_factory, probe):
    with Desktop(tmp_path_factory.mktemp("desktop"), probe) as desktop:
        yield desktop


@pytest.fixture
def desktop(desktop_process):
    """A GIMP in English.  A test fails if the plug-in prints a warning."""
    with desktop_process.test():
        yield desktop_process
