#!/usr/bin/env bash
# Part of ./setup: finding GIMP, and building for it.

# shellcheck disable=SC2034  # used by the other parts
build=$(cd "${checkout:?}" && realpath -m "${TESSERA_BUILD:-build}")

# ccache then learns a source's headers from the compiler, and need not preprocess it first.
export CCACHE_DEPEND=1

say() { echo "setup: $*"; }

fail() {
  say "$@" >&2
  exit 1
}

# shellcheck source=build-aux/user-folders.sh
. "$checkout/build-aux/user-folders.sh"

installed_gimp() { version_of_gimp gimp-console; }

# build_in FOLDER [MESON OPTION...]
build_in() {
  local folder=$1 options=(-Dgimp=3 -Dwerror=false)
  shift
  case $(installed_gimp) in
    2.10) options[0]=-Dgimp=2.10 ;;
    3.*) ;;
    *) fail "Tessera needs GIMP 3 or 2.10, with gimp-console on the PATH." ;;
  esac
  [ "${TESSERA_WERROR:-}" != 1 ] || options[1]=-Dwerror=true
  [ -z "${TESSERA_SANITIZE:-}" ] || options+=("-Db_sanitize=$TESSERA_SANITIZE" -Db_lundef=false)
  [ ! -e "$folder/build.ninja" ] || options+=(--reconfigure)

  say "building for GIMP $(installed_gimp) in $folder"
  quietly meson setup "${options[@]}" "$@" "$folder" "$checkout"
  quietly ninja -C "$folder"
}

# Shows what a command printed only if it fails.
quietly() {
  local printed
  printed=$("$@" 2>&1) || fail "'$*' failed:"$'\n'"$printed"
}
