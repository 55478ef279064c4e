# Runs the checks, builds natively on Windows, and makes the downloads.
name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y debian-archive-keyring
      - run: sudo env "PATH=$PATH" .ci/run

  downloads:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        system: [linux, windows]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: ./setup package ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/

  # There is no GIMP on this machine, so the installer installs the command alone, and exits with 3.
  installer:
    needs: downloads
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - shell: pwsh
        run: |
          $installer = Start-Process (Get-Item *-setup.exe) /S -Wait -PassThru
          if ($installer.ExitCode -ne 3) { throw "The installer exited with $($installer.ExitCode)." }
          $tessera = "$env:LOCALAPPDATA\Programs\Tessera\bin\tessera.exe"
          $rows = & $tessera objects --flatten 100 --smooth 1 --fill-holes --min-size 100 build-aux\demo\coins.png
          if (($rows | ConvertFrom-Csv).Count -ne 24) { throw "It did not find the 24 coins." }

  # GIMP for Windows is built in this environment of MSYS2.
  msys2:
    runs-on: windows-2022
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: pwsh
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: CLANG64
          update: true
          pacboy: >-
            cc:p meson:p pkgconf:p gettext-tools:p python-markdown:p gimp:p opencl-headers:p
            xxhash:p libdeflate:p libexif:p lcms2:p libjpeg-turbo:p libpng:p libtiff:p
      - run: meson setup -Dgimp=3 build && meson install -C build
      - run: |
          build/plug-in/command/tessera objects --flatten 100 --smooth 1 --fill-holes --min-size 100 \
            --csv coins.csv build-aux/demo/coins.png
          test "$(grep -c coins.png coins.csv)" = 24

  flatpak:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: |
          sudo apt-get update && sudo apt-get install -y flatpak flatpak-builder elfutils
          flatpak remote-add --user flathub https://dl.flathub.org/repo/flathub.flatpakrepo
          flatpak-builder --user --install-deps-from=flathub --repo=repository build-flatpak \
            build-aux/flatpak/org.gimp.GIMP.Plugin.Tessera.json
          flatpak build-bundle --runtime repository tessera.flatpak org.gimp.GIMP.Plugin.Tessera 3
      - uses: actions/upload-artifact@v4
        with:
          name: flatpak
          path: tessera.flatpak
