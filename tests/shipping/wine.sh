# shellcheck shell=bash
# Runs Windows programs in a Wine of the checkout's own, which never asks to download anything.
export WINEPREFIX=${WINEPREFIX:-$PWD/build/wine} WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
export LC_ALL=C.UTF-8

run_in_wine() {
    mkdir -p "$WINEPREFIX"
    # Debian's `wine` wrapper would first print advice on 32-bit programs.
    /usr/lib/wine/wine64 "$@"
}
