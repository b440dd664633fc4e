#!/usr/bin/env bash
# Wraps the app that electron-builder packed as a Debian package. Its own deb target would have to download fpm.
set -euo pipefail
cd "$(dirname "$0")/.."
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

mkdir -p "$tree"/{DEBIAN,opt,usr/bin}
cp -r release/linux-unpacked "$tree/opt/Earmark"
rm "$tree/opt/Earmark/AppRun"
ln -s ../../opt/Earmark/resources/earmark "$tree/usr/bin/earmark"
install -Dm644 packaging/earmark.desktop "$tree/usr/share/applications/earmark.desktop"
install -Dm644 packaging/earmark-types.xml "$tree/usr/share/mime/packages/earmark.xml"
install -Dm644 packaging/icon.svg "$tree/usr/share/icons/hicolor/scalable/apps/earmark.svg"
chmod -R u=rwX,go=rX "$tree"
# Chromium's sandbox needs this where user namespaces are restricted.
chmod 4755 "$tree/opt/Earmark/chrome-sandbox"

# The newest glibc that any of its programs or libraries asks for, so that apt refuses a system on which it would not run.
glibc=$(find "$tree/opt" -type f \( -name '*.node' -o -name '*.so*' -o -name earmark-desktop \) -print0 |
  xargs -0 grep -aohE 'GLIBC_2\.[0-9]+' | sort -uV | tail -1)

cat >"$tree/DEBIAN/control" <<CONTROL
Package: earmark
Version: $(node -p "require('./package.json').version")
Architecture: $(dpkg --print-architecture)
Maintainer: Earmark contributors
Section: education
Installed-Size: $(du -sk "$tree" | cut -f1)
Depends: libc6 (>= ${glibc#GLIBC_}), libgtk-3-0t64 | libgtk-3-0, libnss3, libasound2t64 | libasound2, libgbm1
Description: $(node -p "require('./package.json').description")
CONTROL
rm -f release/earmark_*.deb
dpkg-deb --root-owner-group -Zgzip -z3 --build "$tree" release
