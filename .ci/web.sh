#!/bin/bash
# Lints and builds the JavaScript package and the explorer, and tests them against the release build
# of the tool.
set -euo pipefail
target=wasm32-unknown-unknown

has_target() { [[ -d $(rustc --print target-libdir --target "$target") ]]; }

# Where Rust does not come from rustup, conda-forge has a toolchain with the target.
if ! has_target && ! rustup target add "$target"; then
  toolchain=$PWD/target/wasm-toolchain
  [[ -x $toolchain/bin/cargo ]] ||
    micromamba create -q -y -p "$toolchain" -c conda-forge rust=1.96.0 "rust-std-$target=1.96.0"
  PATH=$toolchain/bin:$PATH
fi

npm --prefix web run explorer

for features in '' report; do
  CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo rustc --locked --lib --target "$target" --target-dir target/web \
    --profile check --no-default-features --features "$features" -- -D warnings
done
cd web
cargo fmt --check --all
cargo clippy --locked --package slidespace-web --target "$target" -- -D warnings
cargo clippy --locked --package slidespace-bindgen -- -D warnings
npm run lint
npm test
