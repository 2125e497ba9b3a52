#!/bin/sh
# Adds this copy of Goldsmith to your menu, your file types and ~/.local/bin. With --remove, takes that back.
set -eu
here=$(dirname "$(readlink -f "$0")")
share=${XDG_DATA_HOME:-$HOME/.local/share}
command=$HOME/.local/bin/goldsmith

if [ "${1:-}" = --remove ]; then
    (cd "$here/share" && find . -type f) | while read -r file; do rm -f "$share/$file"; done
    if [ -L "$command" ]; then rm "$command"; fi
    echo "Goldsmith is out of your menu. Delete $here to remove the program."
else
    if [ -e "$command" ] && [ ! -L "$command" ]; then
        echo "$command is another program; move it away first." >&2
        exit 1
    fi
    mkdir -p "$share" "$HOME/.local/bin"
    cp -R "$here/share/." "$share"
    ln -sf "$here/goldsmith" "$command"
    {
        grep -v '^Exec=' "$here/share/applications/goldsmith.desktop"
        printf 'Exec="%s" open --as-dropped -- %%F\n' "$command"
    } >"$share/applications/goldsmith.desktop"
    echo "Goldsmith is in your menu, and its command is $command."
fi
update-mime-database "$share/mime" 2>/dev/null || true
update-desktop-database "$share/applications" 2>/dev/null || true
