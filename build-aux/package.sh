#!/usr/bin/env bash
# Part of ./setup: .deb packages, and an archive to unpack in GIMP's plug-ins folder.

# What dpkg knows the libraries of the programs under $1 to come from.
library_dependencies() (
  cd "$(dirname "$1")" || exit
  mkdir -p debian
  touch debian/control
  find "$1" -type f \( -perm -u+x -o -name '*.so' \) \
    -exec dpkg-shlibdeps --warnings=0 -O {} + | sed 's/^shlibs:Depends=//'
)

# make_deb NAME ROOT VERSION [MORE DEPENDENCIES]
make_deb() {
  local name=$1 root=$2 libraries deb
  deb=${checkout:?}/dist/${name}_$3_$(dpkg --print-architecture).deb
  mkdir "$root/DEBIAN"
  libraries=$(library_dependencies "$root")

  find "$root" -name '*.so' -exec chmod 644 {} +
  find "$root" -path '*/share/man/*' -type f -exec gzip -9n {} +
  install -Dm644 "$checkout/build-aux/debian/copyright" -t "$root/usr/share/doc/$name"
  gzip -9n < "$checkout/CHANGELOG.md" > "$root/usr/share/doc/$name/changelog.gz"
  (cd "$root" && find usr -type f -exec md5sum {} +) > "$root/DEBIAN/md5sums"
  sed -e "s/@VERSION@/$3/" -e "s/@ARCHITECTURE@/$(dpkg --print-architecture)/" \
    -e "s/@SIZE@/$(du -sk "$root/usr" | cut -f1)/" -e "s#@DEPENDS@#${4:+$4, }$libraries#" \
    "$checkout/build-aux/debian/$name.in" > "$root/DEBIAN/control"
  quietly dpkg-deb --root-owner-group --build "$root" "$deb"
  say "made $deb"
}

# The command gets a package of its own, for machines without GIMP.
# make_debs ROOT VERSION
make_debs() {
  local command=$1/../command gimp='gimp (>= 3.0), gimp (<< 4)'
  [ "$(installed_gimp)" != 2.10 ] || gimp='gimp (>= 2.10.34), gimp (<< 2.99)'
  mkdir -p "$command/usr/share"
  mv "$1/usr/bin" "$command/usr"
  mv "$1"/usr/share/{man,bash-completion,zsh,fish} "$command/usr/share"
  # Debian's zsh looks for the completions of packages under this name.
  mv "$command"/usr/share/zsh/{site-functions,vendor-completions}
  make_deb tessera "$(realpath "$command")" "$2"
  make_deb gimp-tessera "$1" "$2" "$gimp"
}

# make_archive ROOT FILE
make_archive() {
  local folder=$1/../archive/tessera
  mkdir -p "$folder/extras"
  cp -r "$(find "$1" -type d -path '*/plug-ins/tessera')/." "$folder"
  cp "$(find "$1" -name tessera.so)" "$1/usr/bin/tessera" "$1"/usr/share/{man,bash-completion,zsh,fish}/*/* \
    "$folder/extras"
  cp "$checkout"/{LICENSE,CHANGELOG.md} "$folder"
  cp "$checkout/build-aux/archive-readme.txt" "$folder/README.txt"
  tar -C "$folder/.." --owner=0 --group=0 --numeric-owner --sort=name -czf "$2" tessera
}

make_packages() {
  local folder=${build:?}-package dist=$checkout/dist version archive
  local stage=$folder/stage
  umask 022
  build_in "$folder" --prefix=/usr --strip
  rm -rf "$stage"
  DESTDIR=$stage/root quietly meson install -C "$folder" --no-rebuild

  version=$(meson introspect --projectinfo "$folder" |
    python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])')
  archive=$dist/tessera-$version-gimp-$(installed_gimp)-linux-$(uname -m).tar.gz
  mkdir -p "$dist"
  make_archive "$stage/root" "$archive"
  say "made $archive"
  make_debs "$stage/root" "$version"
}
