# shellcheck shell=bash disable=SC2154
# Builds the app. It is committed, so that `cargo install` needs only Rust.

dist=src/frontend/dist
pipe=src/frontend/iroh

wasm_hash() { hash_sources $pipe \( -name pkg -o -name target \) -prune -o; }

app_hash() {
  hash_sources package.json pnpm-lock.yaml src/frontend \
    \( -path $dist -o -path $pipe/pkg -o -path $pipe/target -o -name node_modules \) -prune -o
}

app_is_current() { [[ $(cat $dist/sources.sha256 2>/dev/null) == "$(app_hash)" ]]; }

# Cargo on the wasm crate, with a build folder of its own because its Rust may be another.
wasm_cargo() (
  need_wasm_rust
  export CARGO_TARGET_DIR=$cache/wasm/target CARGO_BUILD_BUILD_DIR=$cache/wasm/target
  # Panic messages would otherwise carry this machine's paths into the app.
  local sources=${CARGO_HOME:-$HOME/.cargo}/registry/src folder
  local flags=("--remap-path-prefix=$HOME=/home" "--remap-path-prefix=$(rustc --print sysroot)=/rust")
  cd $pipe || exit
  cargo fetch --quiet --locked
  for folder in "$sources"/*; do flags+=("--remap-path-prefix=$folder=/crates"); done
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") cargo "$@"
)

build_wasm() {
  local built
  built=$cache/wasm/$(wasm_hash)
  if [[ ! -d $built ]]; then
    say "Building the Iroh module (some minutes the first time)"
    # Cargo goes by file times, which say nothing when another checkout built here last.
    touch $pipe/src/lib.rs
    wasm_cargo build --locked --release --target "$wasm_target"
    wasm_cargo run --locked --package regy-bindgen -- \
      "$cache/wasm/target/$wasm_target/release/regy_pipe.wasm" "$built.$$"
    mv "$built.$$" "$built"
  fi
  mkdir -p $pipe/pkg
  cp "$built"/regy_pipe* $pipe/pkg
}

build_app() {
  need_packages
  build_wasm
  say "Building the app"
  pnpm --silent frontend:bundle --logLevel warn
  app_hash >$dist/sources.sha256
}

generate() {
  need_rust
  need_packages
  pnpm --silent extension:build
  REGY_GENERATE=1 cargo test --locked --test unit generated
}
