#!/bin/bash
# Installs the tool from its package and from a git URL, and runs each in an empty folder.
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo package --locked --no-verify --allow-dirty
crates=(target/package/slidespace-*.crate)
(($(wc -c <"${crates[0]}") < 1000000))
tar -xzf "${crates[0]}" -C "$work"

.ci/repository.sh "$work/repository"
cd "$work"
export CARGO_TARGET_DIR=$root/target SLIDESPACE_CACHE=$work/cache
cargo install --locked --root packaged --path slidespace-*/
# The package has shown that the optimised build works, and a second one would take minutes.
CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo install --debug --locked --root cloned \
  --git "file://$work/repository" slidespace
mkdir empty
cd empty
../packaged/bin/slidespace compare --format json | grep '"sum":143019256,' >/dev/null
for source in packaged cloned; do
  "../$source/bin/slidespace" solve 283164705 --goal spiral | grep UULDR >/dev/null
  echo "install: $source passed"
done
