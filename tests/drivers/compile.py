"""Compiles kernels for a GPU that is not there.  .ci/other-drivers runs it.

    compile.py opencl|ocloc LOG

LOG has the build options of each variant, as G_MESSAGES_DEBUG prints them.  Each kernel that it
lacks is compiled with its choices left open.
"""

import ctypes
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "kernels"))
from embed import expand  # noqa: E402

ALL_DEVICES, DEVICE_NAME, BUILD_LOG = 0xFFFFFFFF, 0x102B, 0x1183


def kernels():
    """For each by its name: its folder, the struct of its arguments, and its group's memory."""
    return {
        name: (header.parent, arguments, share)
        for header in ROOT.glob("kernels/*/*.h")
        for name, arguments, share in re.findall(
            r"^KERNEL \((\w+), (\w+), \w+, (\w+),", header.read_text(), re.M
        )
    }


def source_of(options):
    folder, seen = kernels()[re.search(r"-DENTRY=(\w+)", options)[1]][0], []
    family = folder / "all.cl" if (folder / "all.cl").exists() else folder / f"{folder.name}.cl"
    return f"{expand(family, seen)}\n{expand(ROOT / 'kernels' / 'entry.cl', seen)}\n"


def with_opencl(options):
    """The first device's compiler.  Returns what went wrong, or nothing."""
    cl, pointer = ctypes.CDLL("libOpenCL.so.1"), ctypes.c_void_p
    for name in ("clCreateContext", "clCreateProgramWithSource", "clCreateKernel"):
        getattr(cl, name).restype = pointer
    platform, device, text = pointer(), pointer(), ctypes.create_string_buffer(1 << 16)
    cl.clGetPlatformIDs(1, ctypes.byref(platform), None)
    cl.clGetDeviceIDs(platform, ctypes.c_uint64(ALL_DEVICES), 1, ctypes.byref(device), None)
    cl.clGetDeviceInfo(device, DEVICE_NAME, ctypes.c_size_t(len(text)), text, None)
    assert b"radeonsi" in text.value, text.value
    context = pointer(cl.clCreateContext(None, 1, ctypes.byref(device), None, None, None))
    source = ctypes.c_char_p(source_of(options).encode())
    program = pointer(cl.clCreateProgramWithSource(context, 1, ctypes.byref(source), None, None))
    if cl.clBuildProgram(program, 1, ctypes.byref(device), options.encode(), None, None) == 0:
        return "" if cl.clCreateKernel(program, b"tessera", None) else "there is no kernel"
    cl.clGetProgramBuildInfo(program, device, BUILD_LOG, ctypes.c_size_t(len(text)), text, None)
    return text.value.decode() or "it failed"


def with_ocloc(options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "k.cl").write_text(source_of(options))
        command = ["ocloc", "compile", "-file", "k.cl", "-device", "tgllp", "-options", options]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return run.stdout + run.stderr + "it failed" if run.returncode else ""


def main(compiler, log):
    variants = sorted(set(re.findall(r"compiling (.*-DGPU=1.*)", Path(log).read_text())))
    assert variants, f"{log} lists no variant"
    variants += [
        f"-cl-std=CL1.2 -w -DENTRY={name} -DARGS={arguments} -DSHARE={share} -DDEPTH=8"
        " -DGROUP=128 -DGPU=1 -DLAYOUT=3,4,0,0 -DCHOICES=;"
        for name, (_, arguments, share) in kernels().items()
        if not any(f"-DENTRY={name} " in options for options in variants)
    ]
    with ProcessPoolExecutor() as pool:
        problems = list(pool.map({"opencl": with_opencl, "ocloc": with_ocloc}[compiler], variants))
    for options, problem in zip(variants, problems, strict=True):
        if problem:
            print(f"{options}\n{problem}\n")
    failed = sum(map(bool, problems))
    print(
        f"{len(variants) - failed} variants of {len(kernels())} kernels compiled, {failed} failed"
    )
    return failed > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
