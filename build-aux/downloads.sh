#!/usr/bin/env bash
# Part of ./setup: the downloads for Windows and for any Linux, which need no compiler to install.

# shellcheck source=build-aux/sdk/sources.sh
. "${checkout:?}/build-aux/sdk/sources.sh"
# shellcheck source=build-aux/sdk/toolchain.sh
. "$checkout/build-aux/sdk/toolchain.sh"
# shellcheck source=build-aux/sdk/libraries.sh
. "$checkout/build-aux/sdk/libraries.sh"
# shellcheck source=build-aux/sdk/gimp-imports.sh
. "$checkout/build-aux/sdk/gimp-imports.sh"

download_name() {
  echo "tessera-$(sed -nE "s/^  version: '(.*)',/\1/p" "$checkout/meson.build")-$1-x86_64"
}

# Builds Tessera for $target in the folder $built.  The arguments are more options for meson.
build_for_target() {
  local libraries
  mapfile -t libraries < <(bundled_libraries | tr ' ' '\n')
  build_libraries "${libraries[@]}"
  make_gimp_imports
  built=${build:?}-$target
  [ ! -e "$built/build.ninja" ] || set -- --reconfigure "$@"
  [ "${TESSERA_WERROR:-}" != 1 ] || set -- -Dwerror=true "$@"
  say "building Tessera for ${target^} in $built"
  MORE_PKG_CONFIG=$imports quietly meson setup --cross-file "$tools/cross.ini" --prefix=/usr/local \
    -Dgimp=3 -Dplugindir=plug-ins -Dgegldir=live-filters -Ddebug=false --strip "$@" "$built" "$checkout"
  MORE_PKG_CONFIG=$imports quietly ninja -C "$built"
}

# Each library's terms, and the release of Debian's from which it can be built again.
add_licenses() {
  local name
  mkdir "$1/licenses"
  cp "$checkout/LICENSE" "$1/licenses/Tessera.txt"
  cp /usr/share/common-licenses/{LGPL-2.1,LGPL-3} "$1/licenses"
  cp /usr/share/doc/libxxhash-dev/copyright "$1/licenses/xxhash.txt"
  [ "$target" != windows ] || cp /usr/share/doc/mingw-w64-common/copyright "$1/licenses/mingw-w64.txt"
  for name in $(bundled_libraries); do
    { echo "From Debian's source package $(sed -nE '1s/\).*/)/p' "$sources/$name/debian/changelog")."
      echo
      cat "$sources/$name/debian/copyright"; } > "$1/licenses/$name.txt"
  done
}

# Puts what both downloads have in the folder $stage.
stage_download() {
  stage=$built/stage/$(download_name "$target")
  rm -rf "$built/stage"
  DESTDIR=$built/stage quietly meson install -C "$built" --no-rebuild
  mv "$built/stage/usr/local" "$stage"
  rm -r "$stage/share/metainfo"
  mkdir -p "$stage/lib/babl-0.1" "$checkout/dist"
  cp "$checkout/CHANGELOG.md" "$checkout/build-aux/$target/README.txt" "$stage"
  add_licenses "$stage"
}

# finish_programs FILE...
finish_programs() {
  "$tools/strip" "$@"
  check_imports "$@"
}

make_linux_download() {
  local archive
  use_target linux
  # shellcheck disable=SC2016  # $ORIGIN is the loader's own syntax
  build_for_target '-Dcommand_rpath=$ORIGIN/../lib'
  stage_download
  cp -L "$prefix"/lib/lib{{gio,glib,gmodule,gobject}-2.0,babl-0.1}.so.0 "$stage/lib"
  cp "$prefix"/lib/babl-0.1/*.so "$stage/lib/babl-0.1"
  cp "$checkout/build-aux/linux/install.sh" "$stage"
  cp "$checkout/build-aux/user-folders.sh" "$stage/lib"
  finish_programs "$stage"/{bin/tessera,plug-ins/tessera/tessera,live-filters/*,lib/*.so.0,lib/babl-0.1/*}
  archive=$checkout/dist/$(download_name linux).tar.gz
  tar -C "$stage/.." --owner=0 --group=0 --numeric-owner --sort=name -czf "$archive" "${stage##*/}"
  say "made $archive"
}

make_windows_download() {
  local name
  name=$(download_name windows)
  use_target windows
  build_for_target
  stage_download
  rm -r "$stage/share" "$stage"/live-filters/*.a
  cp "$prefix"/bin/lib{{gio,glib,gmodule,gobject}-2.0-0,babl-0.1-0,intl-8}.dll "$stage/bin"
  cp "$prefix"/lib/babl-0.1/*.dll "$stage/lib/babl-0.1"
  finish_programs "$stage"/{bin/*,plug-ins/tessera/tessera.exe,live-filters/*,lib/babl-0.1/*}
  rm -f "$checkout/dist/$name.zip"
  (cd "$stage/.." && zip -qrX "$checkout/dist/$name.zip" "$name")
  say "made $checkout/dist/$name.zip"
  quietly makensis -WX "-DSTAGE=$stage" "-DVERSION=$(cut -d- -f2 <<< "$name")" \
    "-DINSTALLER=$checkout/dist/$name-setup.exe" "$checkout/build-aux/windows/installer.nsi"
  say "made $checkout/dist/$name-setup.exe"
}

is_debian_13() { grep -qx VERSION_CODENAME=trixie /etc/os-release; }

# Runs a script of this checkout in a Debian 13 tree, and leaves what it made to this user.
in_debian_13() {
  local made status=0
  command -v apt-get > /dev/null || fail "this needs Debian or Ubuntu."
  if ! is_installed debootstrap || ! is_installed debian-archive-keyring; then
    update_apt_once
    quietly as_root apt-get install -y --no-install-recommends debootstrap debian-archive-keyring
  fi
  say "going on in a Debian 13 tree, which needs root"
  as_root env ${TESSERA_TREES:+"TESSERA_TREES=$TESSERA_TREES"} "$checkout/.ci/in-gimp-tree" 3.0 \
    env "TESSERA_BUILD=$build" "TESSERA_WERROR=${TESSERA_WERROR:-}" "$@" || status=$?
  for made in "$checkout/dist" "$build"-{sdk,arm,linux,windows}; do
    [[ ! -e $made || $(id -u) = 0 ]] || as_root chown -R "$(id -u):$(id -g)" "$made"
  done
  return $status
}

# Debian 13 has GIMP 3.0's headers, with which one build serves every later GIMP 3.
# make_download windows|linux
make_download() {
  umask 022
  [ "$1" != linux ] || fetch_old_glibc
  if ! is_debian_13; then
    in_debian_13 ./setup package "$1"
  elif [ "$1" = linux ]; then
    need "${sdk_packages[@]}"
    make_linux_download
  else
    need "${sdk_packages[@]}" "${windows_packages[@]}"
    make_windows_download
  fi
}
