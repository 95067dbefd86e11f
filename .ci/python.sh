#!/bin/bash
# Builds the Python package, tests it, runs the notebook, and installs it in each way that users do.
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$root/target SLIDESPACE_CACHE=$work/cache

pip wheel -q --no-deps --wheel-dir "$work" .
maturin sdist --out "$work"
wheel=$(echo "$work"/slidespace-*-cp310-abi3-manylinux*.whl)
pip install -q --force-reinstall --no-deps "$wheel"
pytest -q
(cd "$work" && python3 -m mypy.stubtest slidespace._native)
jupyter nbconvert --execute --to html --output-dir target/pages examples/learned_heuristic.ipynb

"$root/.ci/repository.sh" "$work/repository"
cd "$work"
micromamba create -q -y -p "$work/wheel" -c conda-forge python=3.10 pip
python3 -m venv archive
python3 -m venv cloned
# The wheel is tried on the oldest Python, and with no Rust in reach.
PATH=$work/wheel/bin wheel/bin/pip install -q "$wheel"
# It has shown that the optimised build works, and two more would take minutes.
export MATURIN_PEP517_ARGS='--profile dev' CARGO_PROFILE_DEV_OPT_LEVEL=0
archive/bin/pip install -q slidespace-*.tar.gz
cloned/bin/pip install -q "git+file://$work/repository"

mkdir empty
cd empty
for source in wheel archive cloned; do
  bin=$work/$source/bin
  PATH=$bin "$bin/python" -c 'import slidespace as ss
assert ss.solve("867254301").distance == 31
assert ss.compare(size="2x3")["astar"].optimal == 360'
  "$bin/slidespace" solve 283164705 --goal spiral | grep UULDR >/dev/null
  "$bin/slidespace" compare --size 2x3 --format json | grep '"optimal":360,' >/dev/null
  echo "python: $source passed"
done
../wheel/bin/pip install -q pandas polars pytest
../wheel/bin/pytest -q "$root/python/tests"
