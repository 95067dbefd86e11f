#!/bin/bash
# Builds the tool for Windows, and runs it under Wine. The jobs are small, so it is not worth optimising.
set -euo pipefail
target=x86_64-pc-windows-gnu
CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo build --locked --target "$target"
program=$PWD/target/$target/debug/slidespace.exe
work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
trap 'wineserver --kill; rm -rf "$work"' EXIT
unset SLIDESPACE_CACHE
wineboot --init
# Rust's library takes its random bytes from a DLL that is newer than Debian's Wine.
x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" -x c - <<'C'
#include <windows.h>
#include <ntsecapi.h>
BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
C
mkdir "$work/a folder"
cd "$work/a folder"

# Usage: expect PATTERN ARGUMENTS...
expect() {
  local printed
  printed=$(wine "$program" "${@:2}" </dev/null)
  grep -q -- "$1" <<<"$printed" || { echo "windows: $2 printed $printed" && exit 1; }
  echo "windows: $2 passed"
}

expect '"sum":14667912,' compare --size 2x4 --format json
expect '2x4.db' build --size 2x4 -o 2x4.db
expect '"distance":36,' solve --db 2x4.db 0721/4365 --format json
expect '"distance":53,' solve '0 3 2 1/8 7 6 5/4 11 10 9' --format json
printf 'board\r\n123456708\r\n' >boards.csv
expect '"verdict":"optimal"' grade --file boards.csv --command 'set /p board= & echo R' --format json
mkdir class
printf 'Path: Right\r\n' >'class/a & b.txt'
expect '"student_verdict":"correct"' grade --file boards.csv --submissions class --format json \
  --command 'type {submission} >out.txt & rem {board:,}' --output-file out.txt

# Windows has no unnamed files, so an output has a name from its start.
mkdir out
set -m
wine "$program" compare -s dfs:prune=path --sample 9999 --report out/page.html </dev/null &
for _ in $(seq 600); do
  [[ -z $(ls -A out) ]] || break
  sleep 0.1
done
[[ -n $(ls -A out) ]]
kill -INT $!
wait $! || true
[[ -z $(ls -A out) ]]
echo "windows: Ctrl-C leaves no file: passed"
