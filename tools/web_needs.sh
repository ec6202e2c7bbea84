#!/bin/sh
# Installs the programs that the browser tests need where it may, and otherwise names them.
set -eu

has() { command -v "$1" >/dev/null; }

missing=""
has "${CHROMIUM:-chromium}" || has chromium-browser || has google-chrome || missing="$missing chromium"
has npm || missing="$missing npm"
"${1:-python3}" -c "import ensurepip" 2>/dev/null || missing="$missing python3-venv"
[ -n "$missing" ] || exit 0

if has apt-get && [ "$(id -u)" = 0 ]; then
    apt-get update -qq
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
else
    echo "The browser tests need:$missing. On Debian: sudo apt-get install$missing" >&2
    echo "If Chromium or Chrome is installed but not on PATH, set CHROMIUM to its path." >&2
    exit 1
fi
