#!/bin/sh
# The nightly batch file. Run it as the board's user, soon after midnight.

/opt/arena/wa-util --dir /opt/arena --wait 300
status=$?

# 3 means that a caller stayed on. That is no failure: the next to enter runs the night.
[ "$status" -eq 3 ] && exit 0
exit "$status"
