#!/usr/bin/env bash
# Part of ./setup: what a program needs to link with GIMP's libraries, without building those.
#
# Their headers are the same on every system, so Debian 13's are used.  A linker needs only the names
# of their functions, and gets those from Debian's libraries.

gimp_libraries_list() { grep -v '^#' "${checkout:?}/build-aux/sdk/gimp-libraries.txt"; }

functions_of() {
  nm -D --defined-only "$(pkg-config --variable=libdir gimp-3.0)/$1" | awk '$2 == "T" { print $3 }'
}

# import_for_TARGET WINDOWS_NAME LINUX_NAME
import_for_windows() {
  { echo EXPORTS; functions_of "$2"; } > "$imports/names.def"
  llvm-dlltool -m i386:x86-64 -d "$imports/names.def" -D "$1" -l "$imports/${2%.so.*}.dll.a"
}

import_for_linux() {
  functions_of "$2" | sed 's/.*/.globl &\n.type &, @function\n&: ret/' |
    "${tools:?}/cc" -x assembler - -shared -nostdlib -z noexecstack "-Wl,-soname,$2" -o "$imports/${2%.so.*}.so"
}

# Fills the folder $imports, in which pkg-config then finds GIMP and GEGL.
make_gimp_imports() {
  local windows linux name flags libraries=()
  imports=${sdk_folder:?}/${target:?}/imports
  mkdir -p "$imports"
  while read -r windows linux; do
    # GLib and babl have been built.
    [[ -n $linux && ! $linux =~ ^lib(babl|gio|glib|gmodule|gobject)- ]] || continue
    "import_for_$target" "$windows" "$linux"
    name=${linux%.so.*}
    [[ $name = libgegl* ]] || libraries+=("-l${name#lib}")
  done < <(gimp_libraries_list)

  flags=$(pkg-config --cflags-only-I gimpui-3.0 | tr ' ' '\n' |
    grep -E '/(gimp-3.0|gegl-0.4|gtk-3.0|pango-1.0|harfbuzz|cairo|gdk-pixbuf-2.0|atk-1.0)$' | paste -sd ' ')
  describe "$imports" gegl-0.4 "$(pkg-config --modversion gegl-0.4)" 'gio-2.0 gmodule-no-export-2.0 babl-0.1' \
    "$flags" "-L$imports -lgegl-0.4"
  for name in gimp-3.0 gimpui-3.0; do
    describe "$imports" $name "$(pkg-config --modversion $name)" gegl-0.4 '' "-L$imports ${libraries[*]}"
  done
  # Of these, only the headers are used.
  cp -rp /usr/include/{CL,gexiv2,xxhash.h} "${prefix:?}/include"
  describe "$imports" libxxhash "$(pkg-config --modversion libxxhash)" '' '' ''
}

# The libraries that a program or a library asks the system for.
imports_of() {
  case $target in
    windows) llvm-readobj --coff-imports "$1" | sed -n 's/^ *Name: //p' ;;
    linux) readelf -d "$1" | sed -nE 's/.*\(NEEDED\).*\[(.*)\]/\1/p' ;;
  esac
}

# Fails if one of these files needs more than GIMP and the oldest system that we serve are sure to have.
check_imports() {
  local file name
  # The first file is a program, so it must import something.  Some of babl's extensions do not.
  [ -n "$(imports_of "$1")" ] || fail "$1 cannot be read as a program for $target."
  for file in "$@"; do
    for name in $(imports_of "$file"); do
      grep -qixE -f <(grep -v '^#' "$checkout/build-aux/sdk/$target-libraries.txt") <<< "$name" ||
        gimp_libraries_list | tr ' ' '\n' | grep -xF "$name" > /dev/null ||
        fail "$file needs $name, which is part neither of ${target^} nor of GIMP's SDK."
    done
    [ "$target" = linux ] || continue
    name=$({ echo GLIBC_2.28; readelf -V "$file" | grep -o 'GLIBC_[0-9.]*[0-9]' || true; } | sort -V | tail -n 1)
    [ "$name" = GLIBC_2.28 ] || fail "$file needs $name, which is newer than 2.28."
  done
}
