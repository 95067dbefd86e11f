#!/bin/bash
# The formatters, linters and type checkers, for every language and target.
set -euo pipefail
clippy() { cargo clippy --quiet --locked "$@" -- -D warnings; }
# For another target, where the code that Clippy has seen is nearly all the same.
check() { cargo rustc --quiet --locked --profile check "$@" -- -D warnings; }
export CARGO_TARGET_DIR=$PWD/target

for package in . benchmark fuzz web; do
  cargo fmt --check --all --manifest-path "$package/Cargo.toml"
done

clippy --workspace --all-targets
check --lib --target aarch64-apple-darwin
for features in '' report; do
  clippy --no-default-features --features "$features"
done
# The web's core has the feature `report`.
check --lib --no-default-features --target wasm32-unknown-unknown
RUSTDOCFLAGS='-D warnings' cargo doc --quiet --locked --no-deps --lib
# With the settings that Cargo.toml gives its dependencies, the other packages find those checked already.
export CARGO_PROFILE_DEV_{DEBUG=false,DEBUG_ASSERTIONS=false,OVERFLOW_CHECKS=true,LTO=off}
clippy --all-targets --manifest-path benchmark/Cargo.toml
clippy --all-targets --manifest-path fuzz/Cargo.toml
clippy --manifest-path web/Cargo.toml --package slidespace-web --target wasm32-unknown-unknown
clippy --manifest-path web/Cargo.toml --package slidespace-bindgen

shellcheck .ci/run .ci/*.sh
python_code=(.ci benchmark/*.py examples python tests/students)
ruff check --config .ci/ruff.toml "${python_code[@]}"
ruff format --config .ci/ruff.toml --check "${python_code[@]}"
clang-format --dry-run --Werror --style='{BasedOnStyle: Google, ColumnLimit: 100}' tests/students/*.{java,cpp}
mypy --strict --cache-dir target/mypy .ci benchmark/*.py python/backend python/slidespace
