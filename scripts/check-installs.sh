#!/usr/bin/env bash
# Analyses, rates and reports outside the checkout, with each way of installing: check-installs.sh [deb] [pack] [git]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Without this, onnxruntime-node fetches GPU libraries that Earmark does not use.
export ONNXRUNTIME_NODE_INSTALL=skip

for way in ${*:-deb pack git}; do
  mkdir "$work/$way" && cd "$work/$way"
  command=node_modules/.bin/earmark
  case $way in
    deb) dpkg-deb --extract "$root"/release/earmark_*.deb . && command=usr/bin/earmark ;;
    pack) npm install --prefix . --no-audit --no-fund "./$(npm pack --silent "$root" | tail -1)" ;;
    git) npm install --prefix . --no-audit --no-fund "git+file://$root" ;;
  esac
  "$command" demo Demo >/dev/null
  "$command" agreement Demo --trait fluency --report report.html >/dev/null
  grep -q kappa report.html
  if [ "$way" = deb ]; then
    (cd "$root" && EARMARK_PACKAGED=$work/deb/opt/Earmark/earmark-desktop xvfb-run -a npx playwright test --grep 'kappa table')
  fi
  echo "$way: passed"
done
