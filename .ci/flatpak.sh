#!/usr/bin/env bash
# Part of .ci/check-linux: a stand-in for Flathub's GIMP, made from a Debian tree.  It has that one's
# name, permissions and place for extensions.

manifest_of_extension=${checkout:?}/build-aux/flatpak/org.gimp.GIMP.Plugin.Tessera.json

# Runs commands as a user whose only GIMP is that Flatpak.  In them, gimp-console starts it.
beside_flatpak() {
  env -i -C "${kit:?}" HOME="${work:?}/home" LANG=C.UTF-8 PATH="$work/bin:/usr/bin:/bin" \
    bash -euo pipefail -c "$1"
}

# The tree is both the runtime and the SDK, under the name of the SDK that the extension asks for.
# make_flatpak_gimp TREE
make_flatpak_gimp() {
  local runtime=$work/runtime app=$work/app version
  version=$(sed -nE 's#.*"org.gnome.Sdk//(.*)".*#\1#p' "$manifest_of_extension")
  apt-get install -qq -y --no-install-recommends flatpak flatpak-builder ostree elfutils > /dev/null
  mkdir -p "$runtime/files" "$app/files"/{bin,extensions} "$app/export" "$work"/{home,bin}
  mv "$1/usr" "$runtime/usr"
  mv "$1/etc" "$runtime/usr/etc"
  rm -rf "$runtime"/usr/share/{doc,man,locale} "$runtime"/usr/etc/ld.so.c*
  chmod -R ug-s "$runtime"
  printf '[Runtime]\nname=org.gnome.Sdk\n' > "$runtime/metadata"
  cat > "$app/metadata" << END
[Application]
name=org.gimp.GIMP
runtime=org.gnome.Sdk/x86_64/$version
sdk=org.gnome.Sdk/x86_64/$version
command=gimp
[Context]
filesystems=host;xdg-config/GIMP:create;/tmp;$work;
[Extension org.gimp.GIMP.Plugin]
version=3
directory=extensions
merge-dirs=plug-ins;scripts
subdirectories=true
no-autodownload=true
END
  # shellcheck disable=SC2016  # GIMP's own variables
  echo '(plug-in-path "${gimp_dir}/plug-ins:${gimp_plug_in_dir}/plug-ins:/app/extensions/plug-ins")' \
    > "$app/files/gimprc"
  printf '#!/bin/sh\nexec /usr/bin/gimp-console --system-gimprc=/app/gimprc "$@"\n' > "$app/files/bin/gimp"
  # It answers --version only to the demo, so that install.sh does not take it for a native GIMP.
  # shellcheck disable=SC2016
  printf '#!/bin/sh\n[ "$1" != --version ] || exit 1\nexec flatpak run org.gimp.GIMP "$@"\n' > "$work/bin/gimp-console"
  chmod +x "$app/files/bin/gimp" "$work/bin/gimp-console"

  # This kind of repository compresses nothing.
  ostree init --mode=bare-user-only --repo="$work/repository"
  beside_flatpak "flatpak build-export --runtime --disable-fsync $work/repository $runtime $version
    flatpak build-export --disable-fsync $work/repository $app stable
    flatpak remote-add --user --no-gpg-verify local $work/repository
    flatpak install --user --noninteractive local org.gimp.GIMP" > /dev/null
}

# Without the modules that download what this SDK has; and without the catalogue for
# software shops, whose tool it lacks.
build_flatpak_extension() {
  mkdir "$work/source"
  git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    tar -C "$checkout" --null --files-from=- -c | tar -C "$work/source" -x
  python3 -c 'import json, sys
manifest = json.load(sys.stdin)
print(json.dumps(manifest | {"modules": manifest["modules"][-1:], "appstream-compose": False}))' \
    < "$manifest_of_extension" > "$work/source${manifest_of_extension#"$checkout"}"
  beside_flatpak "cd $work/source; $(from_manual flatpak-builder) --disable-rofiles-fuse" | tail -n 5
}
