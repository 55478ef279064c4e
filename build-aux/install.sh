#!/usr/bin/env bash
# Part of ./setup: installing for one user, and taking that back.

data_home=${XDG_DATA_HOME:-$HOME/.local/share}
# Every file and folder that was made. It is kept outside the checkout, which may go.
manifest=$data_home/tessera-installed.txt

gimp_folder() {
  local version chosen=${GIMP3_DIRECTORY:-}
  version=$(installed_gimp)
  [ "$version" != 2.10 ] || chosen=${GIMP2_DIRECTORY:-}
  case $chosen in
    '') echo "${XDG_CONFIG_HOME:-$HOME/.config}/GIMP/$version" ;;
    /*) echo "$chosen" ;;
    *) echo "$HOME/$chosen" ;;
  esac
}

# GIMP takes over an older version's settings only if it makes its folder itself.
start_gimp_once() {
  local ending=(--quit)
  [ "$(installed_gimp)" != 2.10 ] || ending=(-b '(gimp-quit 0)')
  say "starting GIMP once, so that it makes its folder"
  quietly gimp-console -i -d -f --batch-interpreter=plug-in-script-fu-eval -b 0 "${ending[@]}"
}

install_for_user() {
  local gimp folder=${build:?}-user prefix=$HOME/.local
  gimp=$(gimp_folder)
  build_in "$folder" --prefix="$prefix" --datadir="$data_home" \
    -Dplugindir="$gimp/plug-ins" -Dgegldir="$data_home/gegl-0.4/plug-ins"
  [ -d "$gimp" ] || start_gimp_once
  DESTDIR='' quietly meson install -C "$folder" --no-rebuild
  grep -v '^#' "$folder/meson-logs/install-log.txt" >> "$manifest"
  # In this order, a folder comes after all that is in it.
  LC_ALL=C sort -ru -o "$manifest" "$manifest"

  say "installed the plug-in in $gimp/plug-ins/tessera"
  say "installed the live filters in $data_home/gegl-0.4/plug-ins"
  say "installed the command tessera in $prefix/bin"
  [[ :$PATH: = *":$prefix/bin:"* ]] || say "$prefix/bin is not on your PATH yet."
  [ -z "${SUDO_USER:-}" ] || say "that was for $(id -un). For $SUDO_USER, run ./setup without sudo."
  say "once GIMP is restarted, look in Filters > Tessera."
}

uninstall_for_user() {
  local path paths
  if [ ! -e "$manifest" ]; then
    say "nothing is installed for $(id -un)."
    return
  fi
  mapfile -t paths < "$manifest"
  for path in "${paths[@]}"; do
    [ -d "$path" ] || rm -fv -- "$path"
  done
  rm "$manifest"
  for path in "${paths[@]}"; do
    [ ! -d "$path" ] || rmdir --ignore-fail-on-non-empty -- "$path"
  done
}
