#!/usr/bin/env bash
# Part of ./setup: the Debian and Ubuntu packages that each command needs.

build_packages=(
  gcc libc6-dev meson ninja-build pkg-config python3 python3-markdown gettext
  opencl-c-headers libbabl-dev libgegl-dev
  libpng-dev libdeflate-dev libjpeg-dev libtiff-dev libexif-dev liblcms2-dev libxxhash-dev
)
# shellcheck disable=SC2034  # used by ./setup
opencl_packages=(ocl-icd-libopencl1 pocl-opencl-icd)
# shellcheck disable=SC2034  # used by ./setup
test_packages=(
  python3-pytest python3-pytest-xdist python3-numpy python3-scipy python3-opencv python3-skimage
  python3-pil python3-tifffile appstream gegl groff-base python3-gi imagemagick locales parallel
  xauth xclip xdotool xvfb default-jdk-headless libij-java potrace fish zsh ccache 'oclgrind?'
)

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif command -v sudo > /dev/null; then
    sudo "$@"
  else
    fail "this needs root, and there is no sudo. As root, run: $*"
  fi
}

update_apt_once() {
  [ -z "${apt_is_updated:-}" ] || return 0
  say "updating apt's list of packages"
  as_root apt-get update -qq
  apt_is_updated=1
}

is_installed() { [ "$(dpkg-query -Wf '${db:Status-Status}' "$1" 2> /dev/null)" = installed ]; }

# The version that apt would install. Nothing, if it has none.
offered() { LC_ALL=C apt-cache policy "$1" | sed -nE 's/ *Candidate: ([0-9]+:)?([0-9].*)/\2/p'; }

# Installs whichever are missing of GIMP, the packages for building, and those
# named. A name that ends in ? is one that some releases do not have.
need() {
  local version package wanted=("${build_packages[@]}" "$@") missing=()
  if ! command -v apt-get > /dev/null; then
    say "there is no apt here, so I take it that you have GIMP's headers and: ${wanted[*]}"
    return
  fi

  version=$(installed_gimp)
  if [ -z "$version" ]; then
    update_apt_once
    version=$(offered gimp)
    [ -n "$version" ] || fail "apt offers no gimp. On Ubuntu, it is in 'universe'."
    wanted+=(gimp)
  fi
  # GIMP 2.10's themes use this engine, and every dialog prints warnings without it.
  [[ $version != 2.* ]] || wanted+=(gtk2-engines-pixbuf)
  # A GIMP that was built from source brings its own headers.
  case $version in
    2.*) pkg-config --exists gimp-2.0 2> /dev/null || wanted+=(libgimp2.0-dev) ;;
    *) pkg-config --exists gimp-3.0 2> /dev/null || wanted+=(libgimp-3.0-dev) ;;
  esac

  for package in "${wanted[@]}"; do
    [[ $package != *\? || -n $(offered "${package%\?}") ]] || continue
    is_installed "${package%\?}" || missing+=("${package%\?}")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "installing with apt: ${missing[*]}"
  update_apt_once
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" > /dev/null
}
