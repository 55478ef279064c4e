#!/usr/bin/env bash
# Part of ./setup: the compilers for Windows and for old Linux systems, and how each kind of build
# system is told about them.

# shellcheck disable=SC2034  # used by the other parts
sdk_packages=(autoconf automake autopoint binutils cmake dpkg-dev libltdl-dev libtool make nasm patch)
# GCC misaligns AVX registers on Windows's stack, so it only lends clang its runtime library.
# shellcheck disable=SC2034
windows_packages=(clang lld llvm gcc-mingw-w64-ucrt64 nsis zip)

# script NAME COMMAND...
script() {
  printf '#!/bin/sh\nexec %s "$@"\n' "${*:2}" > "$tools/$1"
  chmod +x "$tools/$1"
}

make_windows_tools() {
  local triple=x86_64-w64-mingw32ucrt runtime
  runtime=$(dirname "$($triple-gcc -print-libgcc-file-name)")
  script cc clang --target=x86_64-w64-mingw32 --sysroot=/usr/$triple -fuse-ld=lld -static-libgcc \
    "-L$runtime" -Qunused-arguments
  script c++ $triple-g++ -static-libgcc -static-libstdc++
  script windres $triple-windres
  script ar llvm-ar
  script strip llvm-strip
}

make_linux_tools() {
  local root=${sdk_folder:?}/glibc/x86_64-conda-linux-gnu/sysroot
  # A program that showed its own copy of a codec would have GTK use that one too.
  script cc gcc -Wl,--exclude-libs,lib{z,deflate,zstd,lzma,webp,sharpyuv,jpeg,png16,tiff,exif,lcms2,ffi,pcre2-8}.a \
    "--sysroot='$root'" "-B'$root/usr/lib64'" "-L'$root/lib64'" "-L'$root/usr/lib64'"
  script ar /usr/bin/ar
  script strip /usr/bin/strip
}

# Debian has no C library as old as this one.
fetch_old_glibc() {
  [ ! -d "$sdk_folder/glibc/x86_64-conda-linux-gnu" ] || return 0
  command -v micromamba > /dev/null ||
    fail "this needs micromamba on the PATH, to fetch glibc 2.28 from conda-forge."
  say "fetching glibc 2.28"
  quietly micromamba create -y --always-copy -p "$sdk_folder/glibc" -c conda-forge sysroot_linux-64=2.28
}

# Makes the tools for windows or linux.  Libraries are then built with them, into $prefix.
use_target() {
  target=$1
  tools=$sdk_folder/$target/tools
  prefix=$sdk_folder/$target/prefix
  mkdir -p "$tools" "$prefix"/{include,lib/pkgconfig}
  "make_${target}_tools"
  # Never the libraries of this machine.
  script pkg-config env -u PKG_CONFIG_PATH \
    "PKG_CONFIG_LIBDIR=\"\${MORE_PKG_CONFIG:+\$MORE_PKG_CONFIG:}$prefix/lib/pkgconfig:$prefix/share/pkgconfig\"" \
    pkg-config
  cat > "$tools/cross.ini" << END
[binaries]
c = [$(! command -v ccache > /dev/null || echo "'ccache', ")'$tools/cc']
cpp = '$tools/c++'
ar = '$tools/ar'
strip = '$tools/strip'
windres = '$tools/windres'
pkg-config = '$tools/pkg-config'
[built-in options]
c_args = ['-isystem', '$prefix/include']
cpp_args = c_args
c_link_args = ['-L$prefix/lib']
cpp_link_args = c_link_args
[host_machine]
system = '$target'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
END
}

# For a recipe that changes the source.
copy_source() {
  cp -r "$source" source
  source=$PWD/source
  mkdir build
  cd build || return
}

# Each of these builds $source in the current folder.  The arguments are more options.

with_meson() {
  meson setup --cross-file "$tools/cross.ini" --prefix="$prefix" --libdir=lib --buildtype=release \
    -Doptimization=2 --wrap-mode=nodownload --auto-features=disabled "$@" . "${source:?}" &&
    meson install
}

with_cmake() {
  cmake -G Ninja "$source" -DCMAKE_SYSTEM_NAME="${target^}" -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
    -DCMAKE_C_COMPILER="$tools/cc" -DCMAKE_RC_COMPILER="$tools/windres" \
    -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR="$prefix/lib" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF \
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON "$@"
  ninja install
}

# This one only configures.
with_autotools() {
  local host=x86_64-linux-gnu
  [ "$target" != windows ] || host=x86_64-w64-mingw32
  [ -e "$source/configure" ] || autoreconf -fi "$source"
  "$source/configure" --host=$host --prefix="$prefix" --disable-shared --enable-static --with-pic \
    --disable-dependency-tracking CC="$tools/cc" AR="$tools/ar" RC="$tools/windres" \
    WINDRES="$tools/windres" PKG_CONFIG="$tools/pkg-config" CFLAGS=-O2 "$@"
}

# Tells pkg-config of a library that has no file of its own for that.
# describe FOLDER NAME VERSION REQUIRED CFLAGS LIBS
describe() {
  printf 'Name: %s\nDescription: %s\nVersion: %s\nRequires: %s\nCflags: %s\nLibs: %s\n' "$2" "${@:2}" > "$1/$2.pc"
}

# Builds each source package with its function recipe_NAME, unless that recipe has been followed.
build_libraries() {
  local name recipe work source
  for name in "$@"; do
    recipe=$(declare -f "recipe_$name")
    work=$sdk_folder/$target/$name
    source=${sources:?}/$name
    [ "$(cat "$work.done" 2> /dev/null)" != "$recipe" ] || continue
    fetch_source "$name"
    say "building $name for ${target^}"
    rm -rf "$work"
    mkdir "$work"
    # In a condition, the subshell would not stop at an error.
    set +e
    (set -e; cd "$work"; MAKEFLAGS=-j$(nproc) "recipe_$name") > "$work.log" 2>&1
    # shellcheck disable=SC2181
    [ $? = 0 ] || fail "that failed. The end of $work.log:"$'\n'"$(tail -n 30 "$work.log" | cut -c -300)"
    set -e
    rm -rf "$work"
    echo "$recipe" > "$work.done"
  done
}
