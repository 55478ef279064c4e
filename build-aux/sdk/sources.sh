#!/usr/bin/env bash
# Part of ./setup: the sources of other projects, from Debian's source packages.

sdk_folder=${build:?}-sdk
sources=$sdk_folder/sources
apt_state=$sdk_folder/apt/trixie

# apt with lists of its own, so that the system's stay as they are.  apt checks Debian's signatures.
source_apt() {
  apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::Etc::SourceList="$apt_state/sources.list" \
    -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$apt_state/lists" -o Dir::Cache="$apt_state/cache" "$@"
}

# shellcheck disable=SC2016  # $(REPO_URI) is apt's own syntax
debian_mirror() { apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p; }

list_sources_once() {
  local mirror
  [ -z "${has_listed_sources:-}" ] || return 0
  mirror=$(debian_mirror)
  [ -n "$mirror" ] || fail "apt knows no mirror of Debian. Run 'apt-get update' as root."
  mkdir -p "$apt_state"/{lists/partial,cache}
  echo "deb-src $mirror trixie main" > "$apt_state/sources.list"
  quietly source_apt update
  has_listed_sources=1
}

# Unpacks Debian 13's package of that name, with Debian's patches, as $sources/NAME.
fetch_source() {
  local name=$1 download=$sources/.download printed
  [ ! -d "$sources/$name" ] || return 0
  say "fetching the source of $name"
  list_sources_once
  rm -rf "$download"
  mkdir -p "$download"
  printed=$(cd "$download" && source_apt source --only-source "$name" 2>&1) ||
    fail "the source package $name cannot be fetched:"$'\n'"$printed"
  mv "$download"/*/ "$sources/$name"
  rm -rf "$download"
}
