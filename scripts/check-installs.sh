#!/usr/bin/env bash
# Analyses, rates and reports outside the checkout, with each way of installing:
#   check-installs.sh [deb] [appimage] [nsis] [dmg] [pack] [git]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# A user's install gets none of this checkout's settings.
unset ONNXRUNTIME_NODE_INSTALL npm_config_onnxruntime_node_install

with_display() {
  if [ "$(uname)" = Linux ]; then xvfb-run -a "$@"; else "$@"; fi
}

for way in ${*:-deb appimage pack git}; do
  mkdir "$work/$way"
  cd "$work/$way"

  # After an install by npm, only the command is checked.
  command=node_modules/.bin/earmark
  app=
  case $way in
    deb)
      dpkg-deb --extract "$root"/release/earmark_*.deb .
      command=usr/bin/earmark
      app=$PWD/opt/Earmark/earmark-desktop
      ;;
    appimage)
      cp "$root"/release/*.AppImage app
      ln -s app earmark
      command=./earmark
      app=$PWD/app
      ;;
    nsis)
      cp "$root"/release/*.exe installer.exe
      # Git Bash would take the installer's options for paths.
      MSYS2_ARG_CONV_EXCL='*' ./installer.exe /S "/D=$(cygpath -w "$PWD/Earmark")"
      command=Earmark/resources/earmark.cmd
      app=$(cygpath -w "$PWD/Earmark/Earmark.exe")
      ;;
    dmg)
      hdiutil attach -quiet -nobrowse -mountpoint disk "$root"/release/*.dmg
      ditto disk/Earmark.app Earmark.app
      hdiutil detach -quiet disk
      codesign --verify --deep --strict Earmark.app
      command=Earmark.app/Contents/Resources/earmark
      app=$PWD/Earmark.app/Contents/MacOS/Earmark
      ;;
    pack)
      tarball=$(npm pack --silent "$root" | tail -1)
      npm install --prefix . --no-audit --no-fund "./$tarball"
      ;;
    git)
      npm install --prefix . --no-audit --no-fund "git+file://$root"
      ;;
  esac

  "$command" demo Demo >/dev/null
  "$command" agreement Demo --trait fluency --report report.html >/dev/null
  grep -q kappa report.html
  if [ -n "$app" ]; then
    (cd "$root" && EARMARK_PACKAGED=$app with_display npx playwright test scoring.spec)
  fi
  echo "$way: passed"
done
