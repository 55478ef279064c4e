#!/usr/bin/env bash
# Part of ./setup: a .deb, and an archive to unpack in GIMP's plug-ins folder.

# What dpkg knows the libraries of the programs under $1 to come from.
library_dependencies() (
  cd "$(dirname "$1")" || exit
  mkdir -p debian
  touch debian/control
  find "$1" -type f \( -perm -u+x -o -name '*.so' \) \
    -exec dpkg-shlibdeps --warnings=0 -O {} + | sed 's/^shlibs:Depends=//'
)

# make_deb ROOT FILE VERSION
make_deb() {
  local root=$1 libraries gimp='gimp (>= 3.0), gimp (<< 4)'
  [ "$(installed_gimp)" != 2.10 ] || gimp='gimp (>= 2.10.14), gimp (<< 2.99)'
  mkdir "$root/DEBIAN"
  libraries=$(library_dependencies "$root")

  find "$root" -name '*.so' -exec chmod 644 {} +
  find "$root" -path '*/share/man/*' -type f -exec gzip -9n {} +
  install -Dm644 "${checkout:?}/build-aux/copyright" -t "$root/usr/share/doc/gimp-tessera"
  (cd "$root" && find usr -type f -exec md5sum {} +) > "$root/DEBIAN/md5sums"
  sed -e "s/@VERSION@/$3/" -e "s/@ARCHITECTURE@/$(dpkg --print-architecture)/" \
    -e "s/@SIZE@/$(du -sk "$root/usr" | cut -f1)/" -e "s#@DEPENDS@#$gimp, $libraries#" \
    "$checkout/build-aux/control.in" > "$root/DEBIAN/control"
  quietly dpkg-deb --root-owner-group --build "$root" "$2"
}

# make_archive ROOT FILE
make_archive() {
  local folder=$1/../archive/tessera
  mkdir -p "$folder/extras"
  cp -r "$(find "$1" -type d -path '*/plug-ins/tessera')/." "$folder"
  cp "$(find "$1" -name tessera.so)" "$1/usr/bin/tessera" "$folder/extras"
  cp "$checkout/LICENSE" "$folder"
  cp "$checkout/build-aux/archive-readme.txt" "$folder/README.txt"
  tar -C "$folder/.." --owner=0 --group=0 --numeric-owner --sort=name -czf "$2" tessera
}

make_packages() {
  local folder=${build:?}-package dist=$checkout/dist version archive deb
  local stage=$folder/stage
  umask 022
  build_in "$folder" --prefix=/usr --strip
  rm -rf "$stage"
  DESTDIR=$stage/root quietly meson install -C "$folder" --no-rebuild

  version=$(meson introspect --projectinfo "$folder" |
    python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])')
  archive=$dist/tessera-$version-gimp-$(installed_gimp)-linux-$(uname -m).tar.gz
  deb=$dist/gimp-tessera_${version}_$(dpkg --print-architecture).deb
  mkdir -p "$dist"
  make_archive "$stage/root" "$archive"
  make_deb "$stage/root" "$deb" "$version"
  say "made $archive"
  say "made $deb"
}
