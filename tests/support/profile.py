"""Private GIMP profiles that have the build installed, and in which GIMP starts quickly."""

import fcntl
import functools
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from support.paths import BUILD, product
from support.sanitizers import for_hosts
from support.wine import IS_WINDOWS, for_windows

# Each of GIMP's plug-ins loads all of GEGL's modules, and spends most of its time on the
# libraries of these.
UNUSED_MODULES = r"(exr|pdf|raw|svg|tiff|webp)-|matting-levin"
# How GIMP 3 notes each value of LANGUAGE in its preferences.
LANGUAGE_NAMES = {None: "C.UTF-8", "en": "en-C.UTF-8", "de": "de-German", "fr": "fr-French"}


@functools.cache
def gimp_release():
    """The GIMP that the build is for, such as "3.0.4"."""
    found = json.loads((BUILD / "meson-info" / "intro-dependencies.json").read_text())
    return next(d["version"] for d in found if d["name"] in ("gimp-3.0", "gimp-2.0"))


def gimp_version():
    """As (major, minor)."""
    return tuple(int(part) for part in gimp_release().split(".")[:2])


def batch_words(code):
    """The arguments that have GIMP run some Script-Fu, and quit."""
    ending = ["--quit"] if gimp_version() >= (3, 0) else ["-b", "(gimp-quit 1)"]
    return ["--batch-interpreter=plug-in-script-fu-eval", "-b", code, *ending]


def folders_in(folder):
    named = for_windows if IS_WINDOWS else str
    return {
        "GIMP2_DIRECTORY": named(folder / "profile"),
        "GIMP3_DIRECTORY": named(folder / "profile"),
        "XDG_CONFIG_HOME": named(folder / "config"),
        "XDG_DATA_HOME": named(folder / "data"),
        "LC_ALL": "C.UTF-8",
    }


def with_modules(*folders):
    """The GIMP that is built for Windows has few modules anyway."""
    return {} if IS_WINDOWS else {"GEGL_PATH": os.pathsep.join(map(str, folders))}


@functools.cache
def first_start():
    """A folder with GIMP's list of its own plug-ins, and the GEGL modules that tests need.

    Listing them is most of GIMP's first start, so one worker does it for all.
    """
    folder = BUILD / "tests" / f"gimp-{gimp_release()}"
    (folder / "modules").mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "profile" / "pluginrc").exists():
            installed = subprocess.getoutput("pkg-config --variable=pluginsdir gegl-0.4")
            for module in Path(installed).glob("*.so"):
                link = folder / "modules" / module.name
                if not re.match(UNUSED_MODULES, module.name) and not link.exists():
                    link.symlink_to(module)
            environment = os.environ | folders_in(folder) | with_modules(folder / "modules")
            command = ["gimp-console", "-i", "-f", *batch_words("0")]
            subprocess.run(command, env=environment, capture_output=True, check=True)
    return folder


def make_profile(folder, registry="shipped", language=None):
    """Installs the build in a new profile, and returns the environment that uses it."""
    plug_in = folder / "profile" / "plug-ins" / "tessera"
    plug_in.mkdir(parents=True)
    program, module = (".exe", ".dll") if IS_WINDOWS else ("", ".so")
    shutil.copy(product("plug-in", registry).with_suffix(program), plug_in / f"tessera{program}")
    if (BUILD / "po").is_dir():
        shutil.copytree(BUILD / "po", plug_in / "locale")
    # Under Wine, GIMP's search of a folder ends at a link.
    (shutil.copytree if IS_WINDOWS else os.symlink)(BUILD / "docs" / "help", plug_in / "help")

    shutil.copy(first_start() / "profile" / "pluginrc", folder / "profile")
    if gimp_version() >= (3, 0):
        # GIMP 3 lists all plug-ins again if its version or its language has changed.
        with (folder / "profile" / "gimprc").open("a") as preferences:
            print(f'(config-version "{gimp_release()}")', file=preferences)
            print(f'(prev-language "{LANGUAGE_NAMES[language]}")', file=preferences)

    modules = folder / "data" / "gegl-0.4" / "plug-ins"
    modules.mkdir(parents=True)
    # GIMP 2.10 does not start with ASan loaded into it, so there only the plug-in runs under ASan.
    hosting = for_hosts()
    if gimp_version() >= (3, 0) or not hosting.pop("LD_PRELOAD", None):
        shutil.copy(product("module", registry).with_suffix(module), modules / f"tessera{module}")
    # A benchmark's peers get GEGL as users have it.
    if "PYTEST_CURRENT_TEST" in os.environ:
        hosting |= with_modules(first_start() / "modules", modules)
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("TESSERA_")}
    return inherited | hosting | folders_in(folder)
