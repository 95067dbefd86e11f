#!/bin/bash
# Installs the tool from this folder, from its package and from a git URL, and runs each in an empty folder.
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo package --locked --no-verify --allow-dirty
crates=(target/package/slidespace-*.crate)
(($(wc -c <"${crates[0]}") < 1000000))
tar -xzf "${crates[0]}" -C "$work"

.ci/repository.sh "$work/repository"
# This takes the release build that is there. The other two have the same source, and are not optimised again.
cargo install --locked --root "$work/local" --path .
cd "$work"
export CARGO_TARGET_DIR=$root/target CARGO_PROFILE_DEV_OPT_LEVEL=0 SLIDESPACE_CACHE=$work/cache
cargo install --debug --locked --root packaged --path slidespace-*/
cargo install --debug --locked --root cloned --git "file://$work/repository" slidespace
mkdir empty
cd empty
../local/bin/slidespace compare --format json | grep '"sum":143019256,' >/dev/null
for source in local packaged cloned; do
  "../$source/bin/slidespace" solve 283164705 --goal spiral | grep UULDR >/dev/null
  "../$source/bin/slidespace" compare --size 2x3 --format json | grep '"optimal":360,' >/dev/null
  echo "install: $source passed"
done
