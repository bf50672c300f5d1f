# shellcheck shell=bash disable=SC2154
# The checks that CI runs. Each `check_` function is one part.

test_parts="format lint types generated rust frontend browser dist"

check_format() {
  need_rust
  need_packages
  cargo fmt --check
  cargo fmt --check --all --manifest-path "$pipe/Cargo.toml"
  pnpm --silent format:check
}

check_lint() {
  need_rust
  need_packages
  need_program shellcheck shellcheck
  build_wasm
  need_actionlint
  shellcheck ops/dev ops/install.sh ops/lib/*.sh .ci/run
  actionlint .github/workflows/*.yml
  need_program c++ g++
  cargo clippy --locked --all-targets --all-features -- --deny warnings
  wasm_cargo clippy --locked --target "$wasm_target" -- --deny warnings
  wasm_cargo clippy --locked --package regy-bindgen -- --deny warnings
  pnpm --silent lint .
}

check_types() {
  need_packages
  build_wasm
  pnpm --silent types
}

# The files generated from Rust types are checked by a Rust test.
check_generated() {
  need_packages
  make_scratch
  REGY_EXTENSION_DIR=$scratch pnpm --silent extension:build
  diff -r "$scratch" src/pi-extension/generated ||
    fail "src/pi-extension/generated is stale." "Run \`ops/dev generate\` and commit the result."
}

check_rust() {
  # The terminal tests compare screens with xterm.js.
  need_packages
  need_test_programs
  # A test that waits for a deadline would leave its core idle.
  RUST_TEST_THREADS=${RUST_TEST_THREADS:-$((2 * $(getconf _NPROCESSORS_ONLN)))} cargo test --locked --no-fail-fast
}

check_frontend() {
  need_packages
  pnpm --silent test:unit
}

# Runs on a fresh build of the app, and then puts the committed one back.
check_browser() {
  need_test_programs
  need_chromium
  make_scratch
  if [[ -d $dist ]]; then
    cp -Rp "$dist" "$scratch/dist"
    trap 'rm -rf "$dist" && mv "$scratch/dist" "$dist"; rm -rf "$scratch"' EXIT
  fi
  build_app
  cargo build --locked --bins --example relay --target-dir "$root/target"
  pnpm --silent test:browser
}

check_dist() {
  app_is_current || fail "$dist was not built from these sources." "Run \`ops/dev build\` and commit the result."
}

need_test_programs() {
  need_rust
  need_pi "$pi_pinned"
  need_program git git
  has vim || need_program vim.tiny vim-tiny
  need_program top procps
  need_program script bsdutils
  need_program curl curl
  [[ $OSTYPE != linux* ]] || PATH=$PATH:/usr/sbin:/sbin need_program ip iproute2
  [[ $OSTYPE != linux* ]] || need_program unshare util-linux
  need_program asciinema asciinema
  need_chromium
  [[ $OSTYPE != linux* ]] || need_program systemd-analyze systemd
  [[ $OSTYPE != linux* ]] || need_program bwrap bubblewrap
}

# Runs every part even after one has failed, so that one run tells all.
run_tests() {
  local part status started failed=()
  # shellcheck disable=SC2086
  (($#)) || set -- $test_parts
  for part; do
    [[ " $test_parts " == *" $part "* ]] || fail "there is no check named \`$part\`." "Choose from: $test_parts."
  done
  for part; do
    say "Checking: $part"
    started=$SECONDS
    # As the condition of an `if`, the subshell would ignore `set -e`.
    set +e
    (
      set -e
      "check_$part"
    )
    status=$?
    set -e
    ((status == 0)) || failed+=("$part")
    say "$part took $((SECONDS - started)) s"
  done
  ((${#failed[@]} == 0)) || fail "these checks failed: ${failed[*]}." "Run them alone with \`ops/dev test ${failed[*]}\`."
  say "Passed: $*"
}
