#!/usr/bin/env bash
# Part of ./setup: installing for one user.

install_for_native_gimp() {
  local version gimp folder=${build:?}-user
  version=$(installed_gimp)
  gimp=$(gimp_folder "$version")
  build_in "$folder" --prefix="$HOME/.local" --datadir="${data_home:?}" \
    -Dplugindir="$gimp/plug-ins" -Dgegldir="$data_home/gegl-0.4/plug-ins"
  let_gimp_make_folder "$version" gimp-console
  DESTDIR='' quietly meson install -C "$folder" --no-rebuild
  grep -v '^#' "$folder/meson-logs/install-log.txt" | note_installed

  say "installed the plug-in in $gimp/plug-ins/tessera"
  say "installed the live filters in $data_home/gegl-0.4/plug-ins"
  tell_of_command
  say "once GIMP is restarted, look in Filters > Tessera."
}

# A Flatpak has none of this system's libraries, so it gets the download that runs on any Linux.
# That serves a native GIMP 3 too, with which it shares its folder of plug-ins.
install_for_flatpak_gimp() {
  make_download linux
  "$build-linux/stage/$(download_name linux)/install.sh"
}

install_for_user() {
  if has_flatpak_gimp && [[ -n $(command -v micromamba) || -z $(installed_gimp) ]]; then
    install_for_flatpak_gimp
    [ "$(installed_gimp)" = 2.10 ] || return 0
  elif has_flatpak_gimp; then
    say "leaving out the GIMP from Flatpak: building for it needs micromamba on the PATH."
  fi
  need
  install_for_native_gimp
}
