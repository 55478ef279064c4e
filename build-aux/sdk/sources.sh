#!/usr/bin/env bash
# Part of ./setup: the sources of other projects, from Debian's source packages.

sdk_folder=${build:?}-sdk
sources=$sdk_folder/sources

# apt with lists of its own, so that the system's stay as they are.  apt checks Debian's signatures.
# source_apt RELEASE ARGUMENT...
source_apt() {
  local state=$sdk_folder/apt/$1
  apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::Etc::SourceList="$state/sources.list" \
    -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state/cache" "${@:2}"
}

# shellcheck disable=SC2016  # $(REPO_URI) is apt's own syntax
debian_mirror() { apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p; }

list_sources_once() {
  local state=$sdk_folder/apt/$1 mirror
  [[ " ${listed_releases:-} " != *" $1 "* ]] || return 0
  mirror=$(debian_mirror)
  [ -n "$mirror" ] || fail "apt knows no mirror of Debian. Run 'apt-get update' as root."
  mkdir -p "$state"/{lists/partial,cache}
  echo "deb-src $mirror $1 main" > "$state/sources.list"
  quietly source_apt "$1" update
  listed_releases+=" $1"
}

# Unpacks Debian 13's package of that name, with Debian's patches, as $sources/NAME.  A mirror may
# lack one, and Debian 12's is then taken.
fetch_source() {
  local name=$1 release download=$sources/.download printed
  [ ! -d "$sources/$name" ] || return 0
  say "fetching the source of $name"
  for release in trixie bookworm; do
    list_sources_once "$release"
    rm -rf "$download"
    mkdir -p "$download"
    if printed=$(cd "$download" && source_apt "$release" source --only-source "$name" 2>&1); then
      mv "$download"/*/ "$sources/$name"
      rm -rf "$download"
      return
    fi
  done
  fail "the source package $name cannot be fetched:"$'\n'"$printed"
}
