import functools
import os
import re

import pytest

from support.batch import command_environment, run_command, run_procedure
from support.desktop import build_probe
from support.engine import Driver, on_request, open_path
from support.gimp import Gimp
from support.sanitizers import reporting_to
from support.scheduling import DialogsFirst

# PoCL would compile each kernel again for each size of group, only to run it a little faster.
os.environ.setdefault("POCL_WORK_GROUP_SPECIALIZATION", "0")
# PoCL can crash if two processes fill its cache at once, and Tessera then leaves it alone for all
# of them.  The workers still share compiled kernels, through Tessera's own cache.
WORKER = os.environ.get("PYTEST_XDIST_WORKER", "gw0")
os.environ["POCL_CACHE_DIR"] = os.path.expanduser(f"~/.cache/pocl/{WORKER}")


def pytest_xdist_make_scheduler(config, log):
    return DialogsFirst(config, log) if config.getvalue("dist") == "loadfile" else None


@pytest.fixture(scope="session", autouse=True)
def sanitizer_reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sanitizers")
    os.environ.update(reporting_to(folder))
    yield folder
    assert [report.read_text() for report in folder.iterdir()] == []


@pytest.fixture(autouse=True)
def no_sanitizer_has_spoken(sanitizer_reports):
    """A test that expects the plug-in to fail must not take a sanitizer's finding for that."""
    yield
    reports = {report: report.read_text() for report in sanitizer_reports.iterdir()}
    for report in reports:
        report.unlink()
    assert not reports, "\n".join(reports.values())


@pytest.fixture(scope="session")
def drivers():
    started = [Driver()]
    yield started
    started[-1].__exit__(None)


@pytest.fixture
def driver(drivers):
    """The shared driver process.  One that has crashed fails only the test that it was in."""
    if drivers[-1].process.poll() is not None:
        drivers.append(Driver())
    return drivers[-1]


@pytest.fixture(params=["builtin", *on_request("opencl")])
def path(request, driver):
    """The built-in path.  test_agreement.py shows that OpenCL gives the same, and with
    TESSERA_TEST_DEVICE set, each reference is also checked through OpenCL itself.
    """
    return open_path(driver, request.param)


@pytest.fixture
def builtin(driver):
    return open_path(driver, "builtin")


@pytest.fixture(params=[*on_request("opencl", "gpu-shape"), "older", "baseline"])
def other_path(request, driver):
    """Each way that must agree with the built-in one.  test_agreement.py always adds OpenCL."""
    return open_path(driver, request.param)


@pytest.fixture(scope="session")
def gimp_process(tmp_path_factory):
    with Gimp(tmp_path_factory.mktemp("gimp")) as process:
        yield process


@pytest.fixture
def gimp(gimp_process):
    """The shared GIMP.  A test fails if the plug-in prints a warning."""
    start = gimp_process.log.stat().st_size
    yield gimp_process
    printed = gimp_process.log.read_bytes()[start:].decode(errors="replace")
    # GIMP 3 sometimes hangs up on a plug-in before it has said goodbye.
    assert not re.findall(r"\(tessera:(?!.*Broken pipe).*", printed)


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


@pytest.fixture(scope="session")
def probe(tmp_path_factory):
    return build_probe(tmp_path_factory.mktemp("probe"))
