#!/bin/sh
# Installs the programs that `make test-KIND` needs where it may, and otherwise names them.
# What Debian lacks comes from conda-forge, into the folder that is given.
set -eu
kind=$1 python=$2 folder=${3:-}

has() { command -v "$1" >/dev/null; }
missing=""
need() { has "$1" || missing="$missing $2"; }

"$python" -c "import ensurepip" 2>/dev/null || missing=" python3-venv"
if [ "$kind" = wine ]; then
    need wine "wine wine64"
    need xdotool xdotool
    need Xvfb xvfb
else
    has chromium-browser || has google-chrome || need "${CHROMIUM:-chromium}" chromium
    need npm npm
fi
if [ "$kind" = web ]; then
    has firefox || need firefox-esr firefox-esr
    need chromedriver chromium-driver
    need WebKitWebDriver webkit2gtk-driver
    need Xvfb xvfb
fi

if [ -n "$missing" ] && has apt-get && [ "$(id -u)" = 0 ]; then
    apt-get update -qq
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
elif [ -n "$missing" ]; then
    echo "These tests need:$missing. On Debian: sudo apt-get install$missing" >&2
    [ "$kind" = wine ] || echo "If Chromium or Chrome is installed but not on PATH, set CHROMIUM to its path." >&2
    exit 1
fi

from_conda() {
    has micromamba || { echo "$1 Or install micromamba, which can fetch it." >&2; exit 1; }
    shift
    micromamba create -q -y -p "$folder" -c conda-forge "$@"
}

if [ "$kind" = web ]; then
    has geckodriver || [ -x "$folder/bin/geckodriver" ] ||
        from_conda "Put Mozilla's geckodriver on PATH." geckodriver
elif [ "$kind" = wine ]; then
    [ -n "${WINDOWS_PYTHON:-}" ] || [ -f "$folder/python.exe" ] ||
        from_conda "Set WINDOWS_PYTHON to a python.exe." --platform win-64 python=3.11
fi
