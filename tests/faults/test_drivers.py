"""With `auto` a bad driver costs one notice; with a named device, it is a clear error."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from support import reference
from support.engine import Driver, EngineError
from support.faults import faulty, without_driver, without_library
from support.pictures import noise

PICTURE = noise(300, 400, 3)
EDGES = reference.edges(PICTURE)
BANDS = {"TESSERA_MAX_BUFFER": 100000}


def sobel(environment, device="auto", work=1e6):
    """`work` is what the job is said to cost, in seconds: enough to want a GPU."""
    with Driver(**BANDS | environment) as driver:
        result = driver.run(
            "sobel", PICTURE, out=1, device=device, setup={"runner": True, "work": work}
        )
    assert np.array_equal(result.pixels, EDGES)
    return result


def report(environment):
    with Driver(**environment) as driver:
        return driver.ask({"filter": "devices"})


def entries(folder):
    return [path for path in (folder / "cache" / "tessera").iterdir() if len(path.name) == 64]


@pytest.fixture(scope="module")
def warm_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("warm")
    sobel(faulty(folder, "none"))
    return folder / "cache"


@pytest.fixture
def trusted(tmp_path, warm_cache):
    """A folder whose cache has the GPU's programs, and says that it passed its self-test."""
    shutil.copytree(warm_cache, tmp_path / "cache")
    return tmp_path


def test_auto_takes_the_gpu_for_heavy_work_only(trusted):
    result = sobel(faulty(trusted, "none"))
    assert (result.device, result.notice) == ("Faulty GPU", "")
    assert sobel(faulty(trusted, "crash"), work=0.01).device == "builtin"


def test_tessera_device_replaces_auto_and_nothing_else(trusted):
    environment = faulty(trusted, "none") | {"TESSERA_DEVICE": "faulty"}
    assert sobel(environment, work=0.01).device == "Faulty GPU"
    assert sobel(environment, "builtin").device == "builtin"


@pytest.mark.parametrize(
    "setting, cause",
    [
        (without_library, "library cannot be loaded"),
        (without_driver, "No OpenCL driver is installed"),
        (lambda folder: faulty(folder, "no-device"), "found no device"),
        (lambda folder: faulty(folder, "old"), "does not support OpenCL C 1.2"),
    ],
)
def test_without_a_usable_device_auto_runs_built_in(tmp_path, setting, cause):
    environment = setting(tmp_path)
    result = sobel(environment)
    assert (result.device, result.notice) == ("builtin", "")
    with pytest.raises(EngineError, match=f"'gpu'.*{cause}"):
        sobel(environment, "gpu")
    found = report(environment)
    assert found.names == ["builtin"]
    assert cause in found.report


@pytest.mark.parametrize(
    "fault, after, cause",
    [
        ("build", 0, "could not compile"),
        ("allocate", 0, "out of memory in clCreateBuffer"),
        ("allocate-at-launch", 0, "out of memory in clEnqueueNDRangeKernel"),
        ("allocate-at-launch", 3, "out of memory in clEnqueueNDRangeKernel"),
        ("lost", 3, "failed in clEnqueueReadBuffer"),
    ],
)
def test_a_device_that_fails_in_a_job_hands_it_on(trusted, fault, after, cause):
    environment = faulty(trusted, fault, after)
    result = sobel(environment)
    assert result.device == "builtin"
    assert result.notice.count(cause) == 1
    assert result.notice.endswith("Tessera used 'builtin' instead.")
    with pytest.raises(EngineError, match=f"Faulty GPU .*{cause}"):
        sobel(environment, "gpu")
    assert sobel(faulty(trusted, "none")).device == "Faulty GPU"


def test_figures_and_files_are_not_doubled_by_starting_again(trusted):
    options = dict(color="#000", tolerance=127, csv=trusted / "a.csv")
    with Driver(**BANDS | faulty(trusted, "lost", 3)) as driver:
        result = driver.run("count", PICTURE, out=4, setup={"runner": True, "work": 1e6}, **options)
    assert "clEnqueueReadBuffer" in result.notice
    assert (result.count, result.total) == ((PICTURE < 128).all(-1).sum(), 120000)
    assert len((trusted / "a.csv").read_text().splitlines()) == 2


def test_the_self_test_catches_wrong_values_and_remembers(tmp_path):
    result = sobel(faulty(tmp_path, "wrong-values"))
    assert result.device == "builtin"
    assert "wrong answers in its self-test" in result.notice
    with pytest.raises(EngineError, match="wrong answers in its self-test"):
        sobel(faulty(tmp_path, "none"), "gpu")
    # Listing the devices tests them again.
    assert "Passed over: Faulty GPU gave wrong" in report(faulty(tmp_path, "wrong-values")).report
    assert report(faulty(tmp_path, "none")).names == ["Faulty GPU", "builtin"]
    assert sobel(faulty(tmp_path, "none")).device == "Faulty GPU"


def test_a_tiny_work_group_limit_is_kept(tmp_path):
    assert sobel(faulty(tmp_path, "tiny-groups"), "gpu").device == "Faulty GPU"


def test_a_driver_that_crashed_is_avoided_for_a_day(trusted):
    with pytest.raises(ChildProcessError):
        sobel(faulty(trusted, "crash"))
    result = sobel(faulty(trusted, "crash"))
    assert result.device == "builtin"
    assert "crashed while listing its devices" in result.notice
    with pytest.raises(EngineError, match="crashed while listing"):
        sobel(faulty(trusted, "crash"), "gpu")
    os.utime(trusted / "cache" / "tessera" / "listing-devices", (time.time() - 25 * 3600,) * 2)
    assert sobel(faulty(trusted, "none")).device == "Faulty GPU"


def test_a_warm_cache_spares_the_compiler(trusted):
    assert sobel(faulty(trusted, "no-compiling"), "gpu").device == "Faulty GPU"


@pytest.mark.parametrize("damage", [lambda b: b[:20], lambda b: b[:-1] + bytes([b[-1] ^ 1])])
def test_a_damaged_cache_never_reaches_the_driver_and_is_mended(trusted, damage):
    for path in entries(trusted):
        path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(EngineError, match="clCreateProgramWithSource"):
        sobel(faulty(trusted, "no-compiling"), "gpu")
    sobel(faulty(trusted, "none"), "gpu")
    sobel(faulty(trusted, "no-compiling"), "gpu")


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "cache").write_text("Even root cannot write below a file.")
    assert sobel(faulty(tmp_path, "none")).device == "Faulty GPU"


def test_processes_can_fill_one_cache_at_once(tmp_path):
    """One that is still listing devices must not be taken for one that crashed."""
    environment = faulty(tmp_path, "slow")

    def start_after(seconds):
        time.sleep(seconds)
        return sobel(environment)

    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(start_after, [0, 0.2, 0.4]))
    assert [(result.device, result.notice) for result in results] == [("Faulty GPU", "")] * 3
    sobel(faulty(tmp_path, "no-compiling"), "gpu")


def test_a_bad_buffer_cap_is_named():
    with pytest.raises(EngineError, match="TESSERA_MAX_BUFFER must be a number of bytes, not '1M'"):
        sobel({"TESSERA_MAX_BUFFER": "1M"}, "builtin")
