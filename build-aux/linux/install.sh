#!/usr/bin/env bash
# Installs Tessera for you alone, in each GIMP 3 that it finds.  It needs no root and no network.
#
#   ./install.sh             install, or upgrade
#   ./install.sh uninstall   remove it again
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd -P)

say() { echo "Tessera: $*"; }

fail() {
  say "$@" >&2
  exit 1
}

# shellcheck source=build-aux/user-folders.sh
. "$here/lib/user-folders.sh"

make_folder() {
  [ ! -d "$1" ] || return 0
  make_folder "$(dirname "$1")"
  mkdir "$1"
  printf '%s\n' "$1"
}

# Copies all that is in a folder to another, and lists what it makes.  An old file is removed rather
# than written to, since a GIMP that is running may be using it.
place() {
  local path
  make_folder "$2"
  for path in "$1"/*; do
    if [ -d "$path" ]; then
      place "$path" "$2/${path##*/}"
    else
      printf '%s\n' "$2/${path##*/}"
      cp --remove-destination "$path" "$2/"
    fi
  done
}

# install_in_gimp NAME DATA_FOLDER COMMAND...
install_in_gimp() {
  local version folder
  version=$(version_of_gimp "${@:3}")
  case $version in
    '') return ;;
    3.*) ;;
    *) say "leaving out $1 $version: this download is for GIMP 3." && return ;;
  esac
  folder=$(gimp_folder "$version")
  let_gimp_make_folder "$version" "${@:3}"
  { place "$here/plug-ins" "$folder/plug-ins"; place "$here/live-filters" "$2/gegl-0.4/plug-ins"; } | note_installed
  say "installed for $1 $version, in $folder/plug-ins and $2/gegl-0.4/plug-ins"
  has_gimp=1
}

install_command() {
  local home=$HOME/.local/lib/tessera
  place "$here/bin" "$home/bin"
  place "$here/lib" "$home/lib"
  place "$here/licenses" "$home/licenses"
  place "$here/share" "$data_home"
  # So that it can be uninstalled once the download has been deleted.
  cp "$here/install.sh" "$home"
  make_folder "$HOME/.local/bin"
  ln -sfn "$home/bin/tessera" "$HOME/.local/bin/tessera"
  printf '%s\n' "$home/install.sh" "$HOME/.local/bin/tessera"
}

install() {
  local printed native
  [ -d "$here/plug-ins" ] || fail "this copy can only uninstall. Run the install.sh of a download."
  printed=$("$here/bin/tessera" --version 2>&1) ||
    fail "this download needs 64-bit x86 Linux with glibc 2.28 or later, and does not run here: $printed"
  has_gimp=
  for native in gimp-console gimp; do
    [ -z "$(version_of_gimp $native)" ] || break
  done
  install_in_gimp GIMP "$data_home" $native
  install_in_gimp "Flatpak's GIMP" "$HOME/.var/app/org.gimp.GIMP/data" "${flatpak_gimp[@]}"
  install_command | note_installed
  tell_of_command
  if [ -n "$has_gimp" ]; then
    say "once GIMP is restarted, look in Filters > Tessera."
  else
    say "no GIMP 3 was found, so only the command is installed. Install GIMP 3, and run this again."
  fi
}

case ${1:-install}:$# in
  install:[01]) install ;;
  uninstall:1 | --uninstall:1) uninstall_for_user ;;
  *) echo "usage: $0 [uninstall]" >&2; exit 2 ;;
esac
