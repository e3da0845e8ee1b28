#!/bin/sh
# Usage: check_printed.sh PROGRAM LECTURE EXAMPLE
# The program must succeed, and print each line of the blocks that follow <!-- prints EXAMPLE -->.
printed=$("$1") || { echo "$printed"; exit 1; }
fence='```'
quoted=$(sed -n "\\|^<!-- prints $3 -->|,/^$fence\$/p" "$2" | grep -v -e "^$fence" -e '^<!--') ||
  { echo "$2 quotes nothing that $3 prints"; exit 1; }
if missing=$(echo "$quoted" | grep -vxF -e "$printed"); then
  printf '%s quotes:\n%s\nbut %s prints:\n%s\n' "$2" "$missing" "$3" "$printed"
  exit 1
fi
