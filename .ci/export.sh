#!/bin/bash
# Runs the guide's lines of Python on a real export. Usage: export.sh SLIDESPACE
set -euo pipefail
tool=$(realpath "$1")
# shellcheck disable=SC2016
script=$(sed -n '/^```python/,/^```$/{/^```/!p}' docs/guide.md)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$tool" export -o 3x3.npy
[[ $(python3 -c "$script") == 31 ]]
echo "export: passed"
