#!/usr/bin/env bash
# Part of .ci/check-windows and .ci/check-arm: running the tests on a build for another system.

# Writes a script by which the tests start a program that needs Wine or qemu.
# starter SCRIPT COMMAND...
starter() {
  mkdir -p "$(dirname "$1")"
  printf '#!/bin/bash\nexec %s "$@"\n' "$(printf '%q ' "${@:2}")" > "$1"
  chmod +x "$1"
}

# The command for this machine, whose results tests/ports expects.
build_reference() {
  TESSERA_WERROR=1 build_in "${build:?}" -Ddebug=false
  export TESSERA_REFERENCE=$build/plug-in/command/tessera
}

run_pytest() { /usr/bin/python3 -m pytest -q -n "$(($(nproc) + 1))" --dist loadfile "$@"; }
