#!/usr/bin/env bash
# Part of ./setup and of the Linux download's install.sh: where one user's files go, and the list of
# those that were put there.  With that list, either can remove what the other has installed.

data_home=${XDG_DATA_HOME:-$HOME/.local/share}
# Every file and folder that was made. It is kept outside the checkout, which may go.
manifest=$data_home/tessera-installed.txt

# Such as 2.10 or 3.2, of the GIMP that the arguments start.  Nothing, if there is no such GIMP.
version_of_gimp() {
  LC_ALL=C "$@" --version 2> /dev/null | sed -nE 's/.* version ([0-9]+\.[0-9]+).*/\1/p' || true
}

flatpak_gimp=(flatpak run org.gimp.GIMP)
has_flatpak_gimp() { [[ $(version_of_gimp "${flatpak_gimp[@]}") = 3.* ]]; }

# GIMP's user folder.  GIMP from Flatpak has the same as a native GIMP.
# gimp_folder VERSION
gimp_folder() {
  local chosen=${GIMP3_DIRECTORY:-}
  [ "$1" != 2.10 ] || chosen=${GIMP2_DIRECTORY:-}
  case $chosen in
    '') echo "${XDG_CONFIG_HOME:-$HOME/.config}/GIMP/$1" ;;
    /*) echo "$chosen" ;;
    *) echo "$HOME/$chosen" ;;
  esac
}

# GIMP takes over an older version's settings only if it makes its folder itself.
# let_gimp_make_folder VERSION COMMAND...
let_gimp_make_folder() {
  local ending=(--quit) printed
  [ ! -d "$(gimp_folder "$1")" ] || return 0
  [ "$1" != 2.10 ] || ending=(-b '(gimp-quit 0)')
  say "starting GIMP $1 once, so that it makes its folder"
  printed=$("${@:2}" -n -i -d -f --batch-interpreter=plug-in-script-fu-eval -b 0 "${ending[@]}" 2>&1) ||
    fail "GIMP did not start. It said:"$'\n'"$printed"
}

# Adds the paths on standard input to the list.
note_installed() {
  mkdir -p "$data_home"
  cat >> "$manifest"
  # In this order, a folder comes after all that is in it.
  LC_ALL=C sort -ru -o "$manifest" "$manifest"
}

tell_of_command() {
  say "installed the command tessera in $HOME/.local/bin"
  [[ :$PATH: = *":$HOME/.local/bin:"* ]] || say "$HOME/.local/bin is not on your PATH yet."
  [ -z "${SUDO_USER:-}" ] || say "that was for $(id -un). For $SUDO_USER, run this again without sudo."
}

uninstall_for_user() {
  local path paths
  if [ ! -e "$manifest" ]; then
    say "nothing is installed for $(id -un)."
    return
  fi
  mapfile -t paths < "$manifest"
  for path in "${paths[@]}"; do
    [ -d "$path" ] || rm -f -- "$path"
  done
  rm "$manifest"
  for path in "${paths[@]}"; do
    [ ! -d "$path" ] || rmdir --ignore-fail-on-non-empty -- "$path"
  done
  say "removed Tessera. Your presets and settings are kept."
}
