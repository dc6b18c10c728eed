#!/bin/sh
# Usage: by-level.sh PATH/DOOR32.SYS
# Gives REG.CFG to callers of security level 50 and above, and UNREG.CFG to the rest.
# Copy both to the game directory, and name that here.

game=/opt/arena
level=$(sed -n 8p "$1" | tr -cd 0-9)

config=UNREG.CFG
[ "${level:-0}" -ge 50 ] && config=REG.CFG
exec "$game/wizard" --dir "$game" --config "$game/$config" --stdio "$1"
