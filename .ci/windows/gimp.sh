#!/usr/bin/env bash
# Part of .ci/check-windows: a GIMP for Windows to test in, from Debian's source packages.
#
# It has GIMP's own code, GTK, GEGL, Script-Fu and the loaders for PNG, BMP and JPEG.  Libraries that
# the tests do not reach are stand-ins that do nothing, so it shows no SVG icons and reads no Exif.

# shellcheck disable=SC2034  # used by .ci/check-windows
gimp_build_packages=(g++-mingw-w64-ucrt64 gperf xsltproc libxml2-utils libgtk-3-bin librsvg2-dev
  libappstream-glib-dev libarchive-dev libmypaint-dev)
# shellcheck disable=SC2034
gimp_libraries=(expat freetype fontconfig pixman cairo harfbuzz fribidi pango1.0 gdk-pixbuf at-spi2-core
  libepoxy gtk+3.0 json-glib gegl gimp)

# These need only work, and compile in half the time so.
unoptimized() { with_meson -Doptimization=0 -Dwarning_level=0 "$@"; }

recipe_expat() {
  source=${source:?}/expat with_cmake -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF -DEXPAT_SHARED_LIBS=OFF
}
recipe_freetype() { unoptimized; }
recipe_fontconfig() { unoptimized; }
recipe_pixman() { unoptimized -Doptimization=1; }
recipe_cairo() { unoptimized -D{freetype,fontconfig,png,glib,zlib}=enabled; }
# As one file it compiles in a tenth of the time.
recipe_harfbuzz() {
  # shellcheck disable=SC2046  # pkg-config prints several words
  "${tools:?}/c++" -shared -fno-exceptions -fno-threadsafe-statics -Wa,-mbig-obj -DHAVE_{FREETYPE,GLIB,GDI} \
    -DHB_DLL_EXPORT "$source/src/harfbuzz.cc" $("$tools/pkg-config" --cflags --libs freetype2 glib-2.0) -lgdi32 \
    -o "${prefix:?}/bin/libharfbuzz-0.dll" "-Wl,--out-implib,$prefix/lib/libharfbuzz.dll.a"
  install -D "$source"/src/hb*.h -t "$prefix/include/harfbuzz"
  describe "$prefix/lib/pkgconfig" harfbuzz "$(pkg-config --modversion harfbuzz)" '' \
    "-I$prefix/include/harfbuzz" "-L$prefix/lib -lharfbuzz"
}
recipe_fribidi() { unoptimized -D{docs,bin,tests}=false; }
recipe_pango1.0() { unoptimized -D{cairo,fontconfig,freetype}=enabled -Dbuild-{testsuite,examples}=false; }
recipe_gdk-pixbuf() { unoptimized -Dpng=enabled -Dbuiltin_loaders=png -D{tests,installed_tests,man,gio_sniffing}=false; }
recipe_at-spi2-core() {
  copy_source
  sed -i "s/^libxml_dep = .*/libxml_dep = []/" "$source/meson.build"
  unoptimized -Datk_only=true
}
recipe_libepoxy() { unoptimized -Dtests=false -D{glx,egl}=no -Dx11=false; }
recipe_gtk+3.0() {
  unoptimized -D{demos,examples,tests,introspection,x11_backend,wayland_backend}=false -Dbuiltin_immodules=yes
}
recipe_json-glib() { unoptimized -D{tests,conformance,installed_tests}=false; }

# GEGL's headers include <intrin.h>, which is most of the time that a file takes to compile.
lean_headers="-isystem ${sdk_folder:?}/windows/prefix/include -w -D__INTRIN_H -include emmintrin.h"

# Its operations are built for one instruction set in place of three.
recipe_gegl() {
  copy_source
  sed -i "s/^if host_cpu_family == 'x86_64'/if false/" "$source"/operations/*/meson.build
  sed -i -E "/^subdir\('(bin|examples|tests|perf|po|docs)'/d" "$source/meson.build"
  unoptimized -D{docs,introspection}=false -Dc_args="$lean_headers"
}

# A library with the headers and the functions of one of Debian's.  Each function returns 0.
# stand_in PKG_CONFIG_NAME LIBRARY HEADER_FOLDER [C_FILE]
stand_in() {
  local own=${4:-/dev/null} name
  for name in $(functions_of "lib$2.so"); do
    grep -q "^$name (" "$own" || echo "long long $name (void) { return 0; }"
  done > "$2.c"
  # shellcheck disable=SC2046  # pkg-config prints several words
  "${tools:?}/cc" -shared "$2.c" ${4:+"$4" "-I$3"} $("$tools/pkg-config" --cflags --libs gio-2.0) \
    -o "${prefix:?}/bin/lib$2.dll" "-Wl,--out-implib,$prefix/lib/lib$2.dll.a"
  describe "$prefix/lib/pkgconfig" "$1" "$(pkg-config --modversion "$1")" gio-2.0 "-I$3" "-L$prefix/lib -l$2"
}

make_stand_ins() {
  local name
  cp -r /usr/include/{archive.h,archive_entry.h,gexiv2} "$prefix/include"
  stand_in gexiv2 gexiv2 "$prefix/include" "${checkout:?}/.ci/windows/gexiv2.c"
  stand_in libarchive archive "$prefix/include"
  stand_in librsvg-2.0 rsvg-2 /usr/include/librsvg-2.0
  stand_in appstream-glib appstream-glib /usr/include/libappstream-glib
  stand_in libmypaint mypaint /usr/include/libmypaint
  # Only plug-ins that are not built use these.
  for name in bzip2 exiv2 gobject-introspection-1.0 mypaint-brushes-1.0 poppler-data poppler-glib shared-mime-info; do
    describe "$prefix/lib/pkgconfig" $name 99.0 '' '' ''
    printf 'brushesdir=/none\nlibdir=/none\n' >> "$prefix/lib/pkgconfig/$name.pc"
  done
}

# Such as RUN-INTERACTIVE.  Script-Fu has a few already, and refuses to define those again.
list_constants() {
  cat /usr/share/gir-1.0/{Gimp-3.0,Gegl-0.4}.gir | tr -s '\n ' ' ' | grep -oE '<member [^>]*>' |
    sed -nE 's/.* value="([-0-9]+)" c:identifier="(GIMP_)?([A-Z0-9_]+)".*/(if (not (defined? (quote \3))) (define \3 \1))/p' |
    tr _ -
}

# GIMP draws its Windows icons with itself, and then leaves out Script-Fu when it is cross-compiled.
# The parts that only install data are left out too, since Debian's package has that.
recipe_gimp() {
  local plug_ins=(script-fu/script-fu common/file-png file-bmp/file-bmp file-jpeg/file-jpeg) name
  make_stand_ins
  copy_source
  sed -i 's/^if not meson.is_cross_build()/if true/' "$source/plug-ins/script-fu/meson.build"
  cp "${checkout:?}/.ci/windows/girepository.h" "$source"
  sed -i 's/^#include <exiv2.*/#define EXV_PACKAGE_VERSION "none"/' "$source/app/gimp-version.c"
  sed -i '/"gegl:npd"/d' "$source/app/sanity.c"
  # These would also be given to GCC, which compiles its C++.
  sed -i -E "/^ *compiler_args \\+= '-(gdwarf-aranges|fansi-escape-codes|gcodeview)'/d" "$source/meson.build"
  sed -i '/ICON/d' "$source"/build/windows/*.rc*
  sed -i -E -e "s#^subdir\\('data'#subdir('data/environ'#" \
    -e "/^subdir\\('(po.*|desktop|etc|menus|themes|extensions|modules|app-tools|.*docs|.*images.|.*tests)'/d" \
    "$source/meson.build"
  printf "subdir('%s')\n" common file-bmp file-jpeg script-fu > "$source/plug-ins/meson.build"
  meson setup --cross-file "$tools/cross.ini" --prefix="$prefix" --libdir=lib --buildtype=plain -Dwarning_level=0 \
    --auto-features=disabled -D{libunwind,libbacktrace,print}=false -Dcheck-update=no -Dc_args="$lean_headers" . "$source"
  printf 'plug-ins/%s.exe\n' "${plug_ins[@]}" | xargs ninja -k 0 app/gimp{,-console}-3.0.exe
  cp app/*.exe libgimp*/*.dll plug-ins/script-fu/libscriptfu/*.dll "$prefix/bin"
  for name in "${plug_ins[@]}"; do
    install -D "plug-ins/$name.exe" -t "$prefix/lib/gimp/3.0/plug-ins/${name#*/}"
  done
  install -D data/environ/default.env -t "$prefix/lib/gimp/3.0/environ"
  mkdir -p "$prefix/etc"
  cp -rL /usr/share/gimp "$prefix/share"
  # Reading these would be half of each start.
  rm -rf "$prefix"/share/gimp/3.0/{scripts/*.scm,brushes/*/,patterns/*/}
  # GTK ends a program that lacks even this icon, and it has no loader for SVG.
  cp "${sources:?}/gtk+3.0/gtk/icons/16x16/status/image-missing.png" "$prefix/share/gimp/3.0/icons"
  find "$prefix/share/gimp/3.0/icons" -name '*.svg' -delete
  cp -rL /etc/gimp "$prefix/etc"
  list_constants >> "$prefix/share/gimp/3.0/scripts/scriptfu-init/init.scm"
}
