#!/bin/sh
# For macOS: double-click this to start Grand Melee. The first start needs Python 3.11 or newer, and the internet.
cd "$(dirname "$0")" || exit
python3 scripts/start --browser "$@" || { echo "Press Return to close this window."; read -r _; }
