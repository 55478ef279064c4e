"""With `auto` a bad driver costs one notice; with a named device, it is a clear error."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from support import reference
from support.desktop import wait_for
from support.engine import Driver, EngineError
from support.faults import faulty, without_driver, without_library
from support.pictures import noise

PICTURE = noise(300, 400, 3)
EDGES = reference.edges(PICTURE)
# Two seconds of the built-in path, on any number of processors.
WORTH_A_TRY = 2 * len(os.sched_getaffinity(0)) ** 0.8
STRIPS = {"TESSERA_MAX_BUFFER": 100000}


def sobel(environment, device="auto", work=1e6):
    """`work` is what the job is said to cost, in seconds: enough to want a GPU."""
    with Driver(**STRIPS | environment) as driver:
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
    assert sobel(faulty(trusted, "crash-listing"), work=0.01).device == "builtin"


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
        (lambda folder: faulty(folder, "no-int64"), "no 64-bit integers"),
        (lambda folder: faulty(folder, "truncates"), "do not round to the nearest"),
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
    assert sobel(faulty(trusted, "none"), "gpu").device == "Faulty GPU"


def test_figures_and_files_are_not_doubled_by_starting_again(trusted):
    options = dict(color="#000", tolerance=127, csv=trusted / "a.csv")
    with Driver(**STRIPS | faulty(trusted, "lost", 3)) as driver:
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
    assert "Not used: Faulty GPU gave wrong" in report(faulty(tmp_path, "wrong-values")).report
    assert report(faulty(tmp_path, "none")).names == ["Faulty GPU", "builtin"]
    assert sobel(faulty(tmp_path, "none"), "gpu").device == "Faulty GPU"


@pytest.mark.parametrize(
    "kernel, name, dtype, options",
    [
        ("edges_draw", "sobel", np.uint16, {}),
        ("canny_link", "sobel", np.uint8, dict(output="thin-lines", high=500)),
        ("hog_blocks", "hog", np.uint8, dict(descriptor_file="d.npy")),
        ("count_matches", "count", np.float32, dict(tolerance=90, color="gray")),
        ("palette_census", "palette", np.uint8, {}),
        ("resample", "resample", np.uint8, dict(width=50)),
    ],
)
def test_each_variant_is_tried_before_it_is_used(trusted, kernel, name, dtype, options):
    """The device has passed with other kernels, and with the first of these at 8 bits."""
    options = {k: trusted / v if k.endswith("_file") else v for k, v in options.items()}
    with Driver(**faulty(trusted, f"miscompile-{kernel}")) as driver:
        setup = {"runner": True, "work": 1e6}
        result = driver.run(name, noise(90, 90, 3, dtype), out=4, setup=setup, **options)
    assert result.device == "builtin" and "wrong answers in its self-test" in result.notice


@pytest.mark.parametrize("fault", ["tiny-groups", "tiny-kernel-groups", "embedded", "integrated"])
def test_a_device_is_taken_for_what_it_can_do(trusted, fault):
    """The integrated one fails any buffer that would need a copy."""
    for _ in range(2):
        result = sobel(faulty(trusted, fault))
        assert (result.device, result.notice) == ("Faulty GPU", "")


def two_gpus(folder, fault):
    return faulty(folder, fault) | {"POCL_DEVICES": "pthread pthread"}


def test_a_gpu_with_its_own_memory_comes_first_and_the_other_is_tried_next(tmp_path):
    assert sobel(two_gpus(tmp_path, "none"), "gpu").device == "Sound GPU"
    result = sobel(two_gpus(tmp_path, "first-fails"), "gpu")
    assert result.device == "Sound GPU" and "Faulty GPU could not compile" in result.notice


def test_one_gpu_under_two_drivers_is_one_device(tmp_path):
    assert report(two_gpus(tmp_path, "twins")).names == ["Sound GPU", "builtin"]


def test_auto_never_takes_an_accelerator(trusted):
    assert sobel(faulty(trusted, "fpga")).device == "builtin"
    assert sobel(faulty(trusted, "fpga"), "faulty").device == "Faulty GPU"


@pytest.mark.parametrize("stage, after", [("listing", 0), ("compiling", 0), ("running", 3)])
@pytest.mark.parametrize(
    "fault, told",
    [(kind, "crashed") for kind in ("crash", "thread", "exit")] + [("hang", "stopped answering")],
)
def test_a_crash_or_a_hang_costs_one_message_and_no_job(trusted, fault, told, stage, after):
    environment = faulty(trusted, f"{fault}-{stage}", after)
    result = sobel(environment | ({"TESSERA_DRIVER_TIMEOUT": 2} if fault == "hang" else {}))
    assert result.device == "builtin" and result.notice.count(told) == 1
    result = sobel(environment)
    assert (result.device, result.notice) == ("builtin", "")
    with pytest.raises(EngineError, match=f"{told}.*not be used for a day"):
        sobel(environment, "gpu")


@pytest.mark.parametrize("stage", ["listing", "running"])
def test_a_driver_gets_another_chance_after_a_day(trusted, stage):
    assert sobel(faulty(trusted, f"crash-{stage}")).device == "builtin"
    for fact in (trusted / "cache" / "tessera" / "history").iterdir():
        os.utime(fact, (time.time() - 25 * 3600,) * 2)
    assert sobel(faulty(trusted, "none"), "gpu").device == "Faulty GPU"


def kill_while(environment, condition):
    """As GIMP's Cancel does."""
    with pytest.raises(ChildProcessError), Driver(**STRIPS | environment) as driver:

        def kill():
            wait_for(lambda: condition(driver.process.pid), "the moment to cancel")
            driver.process.kill()

        with ThreadPoolExecutor(1) as pool:
            pool.submit(kill)
            driver.run("sobel", PICTURE, out=1, device="gpu", setup={"runner": True})


def test_cancel_while_devices_are_listed_has_no_effect(trusted):
    def has_loaded_driver(process):
        tasks = Path(f"/proc/{process}/task").glob("*/children")
        children = [child for task in tasks for child in task.read_text().split()]
        return any("libfaulty-icd" in Path(f"/proc/{pid}/maps").read_text() for pid in children)

    kill_while(faulty(trusted, "hang-listing"), has_loaded_driver)
    assert sobel(faulty(trusted, "none"), "gpu").device == "Faulty GPU"


def test_a_program_is_kept_as_soon_as_it_is_compiled(tmp_path):
    (tmp_path / "cache" / "tessera").mkdir(parents=True)
    kill_while(faulty(tmp_path, "hang-running"), lambda _: entries(tmp_path))
    assert sobel(faulty(tmp_path, "no-compiling"), "gpu").device == "Faulty GPU"


def test_auto_does_not_wait_for_a_slow_compiler_twice(tmp_path):
    environment = faulty(tmp_path, "hang-compiling")
    # The wait must outlast the driver's start, also on a busy machine.
    first, second = (sobel(environment, work=8 * WORTH_A_TRY) for _ in range(2))
    assert (first.device, second.device, second.notice) == ("builtin", "builtin", "")
    assert "slow to compile" in first.notice
    assert sobel(faulty(tmp_path, "none"), "gpu").device == "Faulty GPU"


def test_auto_leaves_a_weak_gpu_and_remembers(trusted):
    assert sobel(faulty(trusted, "slow-running"), work=WORTH_A_TRY).device == "builtin"
    result = sobel(faulty(trusted, "crash-listing"), work=WORTH_A_TRY)
    assert (result.device, result.notice) == ("builtin", "")
    assert sobel(faulty(trusted, "none")).device == "Faulty GPU"


@pytest.mark.parametrize(
    "vendor, advice",
    [("0x1002", "RUSTICL_ENABLE=radeonsi"), ("0x8086", "intel-opencl-icd"), ("0x10de", "nvidia-")],
)
def test_a_gpu_that_is_not_listed_gets_advice(tmp_path, vendor, advice):
    for name, kind, maker in [("card", "0x030000", vendor), ("bridge", "0x060000", "0x1002")]:
        (tmp_path / name).mkdir()
        (tmp_path / name / "class").write_text(f"{kind}\n")
        (tmp_path / name / "vendor").write_text(f"{maker}\n")
    text = report(without_driver(tmp_path) | {"TESSERA_PCI_DEVICES": tmp_path}).report
    assert advice in text and text.count("This machine has a GPU") == 1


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
    assert sobel(faulty(tmp_path, "none"), "gpu").device == "Faulty GPU"


def test_processes_can_fill_one_cache_at_once(tmp_path):
    environment = faulty(tmp_path, "slow-listing")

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


def test_auto_does_not_wait_for_a_slow_start_twice(tmp_path):
    environment = faulty(tmp_path, "hang-listing")
    first, second = sobel(environment, work=WORTH_A_TRY), sobel(environment, work=WORTH_A_TRY)
    assert (first.device, second.device, second.notice) == ("builtin", "builtin", "")
    assert "slow to start" in first.notice
