name: Release
on:
  push:
    tags: ['v*']
  # A run by hand tests and builds everything, and releases nothing.
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  installers:
    strategy:
      fail-fast: false
      matrix:
        include:
          # What is compiled needs the glibc that it was compiled on, so this is the oldest Linux that Earmark supports.
          - name: linux
            os: ubuntu-latest
            container: ubuntu:22.04
            tools: apt-get update && apt-get install -y ca-certificates file g++ git make openssl python3 xz-utils
            installs: deb appimage pack git
          - name: windows
            os: windows-latest
            tools: choco install ffmpeg --no-progress
            installs: nsis pack
          - name: macos
            os: macos-latest
            tools: brew install ffmpeg
            installs: dmg pack
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      DEBIAN_FRONTEND: noninteractive
      # A container cannot mount an AppImage.
      APPIMAGE_EXTRACT_AND_RUN: '1'
    steps:
      - name: Install the system's tools
        run: ${{ matrix.tools }}
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - name: Check that the tag is the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - name: Let git clone the checkout, which another user owns
        if: matrix.container
        run: git config --global --add safe.directory '*'
      - run: npm test
      - run: npm run dist
      - name: Run what users would install
        run: bash scripts/check-installs.sh ${{ matrix.installs }}
      - name: Pack the command line
        if: matrix.name == 'linux'
        run: npm pack --pack-destination release
      - uses: actions/upload-artifact@v4
        with:
          name: earmark-${{ matrix.name }}
          if-no-files-found: error
          path: |
            release/*.AppImage
            release/*.deb
            release/*.exe
            release/*.dmg
            release/*.tgz

  release:
    if: github.ref_type == 'tag'
    needs: installers
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { path: release, merge-multiple: true }
      - name: Publish, with checksums and the newest section of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## /{section++; next} section == 1' CHANGELOG.md >notes.md
          (cd release && sha256sum -- *) >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file notes.md release/* SHA256SUMS
