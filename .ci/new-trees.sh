#!/usr/bin/env bash
# Part of the checks of installing: new Debian trees, which are deleted at the end, and the test of a
# Tessera that has been installed in one.

work=$(mktemp -d /var/cache/tessera-clean.XXXXXX)
trap 'rm -rf --one-file-system "$work"' EXIT

# The trees see this folder and no checkout.
kit=$work/shared/kit
mkdir -p "$kit/.ci" "$kit/build-aux"
cp "${checkout:?}/.ci/in-gimp-tree" "$kit/.ci"
cp "$checkout/build-aux/dependencies.sh" "$kit/build-aux"
cp -r "$checkout/build-aux/demo" "$checkout/data/sample.jpg" "$kit"

# Runs commands in the tree of that name, which is of the release that has GIMP $gimp.  The name
# flatpak stands for what .ci/flatpak.sh makes.
# inside TREE COMMANDS
inside() {
  printf '\n== %s: %s\n' "$1" "$2"
  [ "$1" != flatpak ] || { beside_flatpak "$2"; return; }
  TESSERA_TREES=$work/$1 "$kit/.ci/in-gimp-tree" "${gimp:-3.0}" \
    env CCACHE_NOHASHDIR=1 DEBIAN_FRONTEND=noninteractive bash -euo pipefail -c "sudo() { \"\$@\"; }; $2"
}

make_tree() {
  inside "$1" 'echo "APT::Get::Assume-Yes true; APT::Install-Recommends false; quiet 2;" \
    > /etc/apt/apt.conf.d/unattended && apt-get update' > /dev/null
}

# The command of the manual that has these words, as it is written there.
from_manual() { grep -m 1 -F -- "$1" "$checkout/docs/install.md"; }

# script_fu TREE CODE, which has the sample as `image` and `layer`
script_fu() {
  inside "$1" "gimp-console -i -d -f --batch-interpreter=plug-in-script-fu-eval --quit -b '
    (let* ((image (car (gimp-file-load RUN-NONINTERACTIVE \"sample.jpg\")))
           (layer (vector-ref (car (gimp-image-get-layers image)) 0)))
      $2)'"
}

# check_command TREE COMMAND
check_command() {
  inside "$1" "test \$($2 objects demo/coins.png | grep -cF coins.png) = 24"
}

# Each live filter must change the layer.
# check_filters TREE DEVICE COMMAND
check_filters() {
  inside "$1" "demo/run sample.jpg results $2"
  check_command "$1" "$3"
  script_fu "$1" '(for-each (lambda (name)
      (let ((copy (car (gimp-layer-copy layer)))
            (mean (lambda (of) (car (gimp-drawable-histogram of HISTOGRAM-VALUE 0 1)))))
        (gimp-image-insert-layer image copy 0 0)
        (gimp-drawable-merge-new-filter copy (string-append "tessera:" name) "" LAYER-MODE-REPLACE 1.0)
        (if (= (mean copy) (mean layer)) (error "This live filter did nothing:" name))))
      (list "edges" "hog-glyphs" "color-match" "line-art"))'
}
