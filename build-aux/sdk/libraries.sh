#!/usr/bin/env bash
# Part of ./setup: the libraries that go into a download, each by the name of its source package.
#
# GIMP has GLib, gettext and babl, so those are shared libraries, and only the command gets our
# copies.  The others are linked into each program, since no GIMP promises to have them.

bundled_libraries() {
  echo zlib libdeflate libzstd xz-utils libwebp libjpeg-turbo libpng1.6 tiff libexif lcms2 libffi pcre2
  [ "${target:?}" != windows ] || echo gettext
  echo glib2.0 babl
}

# Whoever links a static library has to link those that it uses too.
make_private_public() {
  sed -i -E '/^Requires.private/d; s/^Libs:.*/& '"${*:2}"'/' "${prefix:?}/lib/pkgconfig/$1.pc"
}

# Debian leaves out what zlib's own build needs for Windows.
recipe_zlib() {
  "${tools:?}/cc" -O2 -fPIC -DHAVE_UNISTD_H -c "${source:?}"/*.c
  "$tools/ar" rcs "$prefix/lib/libz.a" ./*.o
  cp "$source"/{zlib,zconf}.h "$prefix/include"
  describe "$prefix/lib/pkgconfig" zlib "$(sed -nE 's/^#define ZLIB_VERSION "(.*)"/\1/p' "$source/zlib.h")" \
    '' "-I$prefix/include" "-L$prefix/lib -lz"
}

recipe_libdeflate() { with_cmake -DLIBDEFLATE_BUILD_{SHARED_LIB,GZIP}=OFF; }

# Its build asks for a C++ compiler, which only its tests would use.
recipe_libzstd() {
  source=$source/build/cmake with_cmake "-DCMAKE_CXX_COMPILER=$tools/cc" -DCMAKE_CXX_COMPILER_WORKS=ON \
    -DZSTD_BUILD_{SHARED,PROGRAMS,TESTS,DICTBUILDER}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
}

recipe_xz-utils() {
  with_cmake -DXZ_TOOL_{XZ,XZDEC,LZMADEC,LZMAINFO,SCRIPTS}=OFF -DXZ_{NLS,DOC}=OFF -DXZ_THREADS=no
}

recipe_libwebp() {
  with_cmake -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,LIBWEBPMUX,EXTRAS}=OFF \
    -DWEBP_USE_THREAD=OFF
}

recipe_libjpeg-turbo() { with_cmake -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DREQUIRE_SIMD=ON; }

recipe_libpng1.6() {
  with_cmake -DPNG_{SHARED,TESTS,TOOLS}=OFF
  make_private_public libpng16 -lz -lm
}

recipe_tiff() {
  with_autotools --disable-{cxx,tools,tests,contrib,docs,jbig,lerc} \
    CPPFLAGS="-I$prefix/include -DLZMA_API_STATIC" LDFLAGS="-L$prefix/lib" LIBS='-lsharpyuv -lm'
  # It would leave out a codec that it cannot link, and say nothing.
  [ "$(cat libtiff/*conf*.h | grep -E '^#define (JPEG|LIBDEFLATE|LZMA|WEBP|ZIP|ZSTD)_SUPPORT 1' | sort -u | wc -l)" = 6 ]
  make install
  make_private_public libtiff-4 -lwebp -lsharpyuv -lzstd -llzma -ljpeg -ldeflate -lz -lm
}

recipe_libexif() {
  with_autotools --disable-{docs,nls}
  make -C libexif install
  make install-pkgconfigDATA
}

recipe_lcms2() { with_meson -Ddefault_library=static -Db_staticpic=true; }

recipe_libffi() {
  with_autotools --disable-{docs,multi-os-directory,builddir}
  make install
  sed -i 's/^Cflags:.*/& -DFFI_STATIC_BUILD/' "$prefix/lib/pkgconfig/libffi.pc"
}

recipe_pcre2() {
  with_cmake -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF -DPCRE2_STATIC_PIC=ON
  sed -i -e 's/^Cflags:.*/& -DPCRE2_STATIC/' -e "s#^libdir=.*#libdir=$prefix/lib#" "$prefix/lib/pkgconfig/libpcre2-8.pc"
}

# libtool makes no DLL with this linker, so that is linked here, under the name that GIMP's has.
recipe_gettext() {
  touch config.h
  mkdir -p intl "$prefix/bin"
  cd intl || return
  source=$source/gettext-runtime/intl with_autotools --enable-threads=windows
  make
  { echo EXPORTS; llvm-nm --defined-only .libs/libintl.a | sed -n 's/.* T libintl_/libintl_/p'; } > intl.def
  "$tools/cc" -shared intl.def .libs/libintl.a -o "$prefix/bin/libintl-8.dll" \
    "-Wl,--out-implib,$prefix/lib/libintl.dll.a"
  # Its header would put a printf of its own in our programs, which not every release of it has.
  sed 's/^#if !0$/#if 0/' libintl.h > "$prefix/include/libintl.h"
}

recipe_glib2.0() {
  with_meson -Dtests=false -Dxattr=false -Dglib_debug=disabled
}

recipe_babl() {
  copy_source
  patch -d "$source" -p1 < "${checkout:?}/build-aux/sdk/babl-finds-its-extensions.patch"
  with_meson -Dwith-docs=false -Denable-gir=false -Denable-vapi=false
}
