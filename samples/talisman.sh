#!/bin/sh
# Talisman: save this as each of the files named below, and make them executable.
# It starts the door that it is named after. Add the items to your doors menu.
#
#   [[menuitem]]  # Wizard's Arena
#   command = "RUNDOOR"
#   data = "/opt/arena/wizard.sh"
#   hotkey = "1"
#
#   [[menuitem]]  # Colossal Cave
#   command = "RUNDOOR"
#   data = "/opt/arena/advent.sh"
#   hotkey = "2"
#
#   [[menuitem]]  # TinyMUD
#   command = "RUNDOOR"
#   data = "/opt/arena/tinymud.sh"
#   hotkey = "3"
#
#   [[menuitem]]  # Wizard's Examination
#   command = "RUNDOOR"
#   data = "/opt/arena/exam.sh"
#   hotkey = "4"
#
# The night: add this to the crontab of the board's user.
#
#   5 0 * * * /opt/arena/wa-util --dir /opt/arena >/dev/null

# Talisman's temp path, as in talisman.ini; relative to the board's directory.
temp=temp

door=$(basename "$0" .sh)
part=
[ "$door" = exam ] && door=wizard part=--exam
exec /opt/arena/"$door" --dir /opt/arena $part --stdio --node "$1" "$temp/$1/door32.sys"
