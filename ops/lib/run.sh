# shellcheck shell=bash disable=SC2154
# Starts Regy, for real or as a demo, and the benchmark.

# Sets `binary`. REGY_PROFILE=dev builds sooner and runs slower.
build_binary() {
  local profile=${REGY_PROFILE:-release}
  need_rust
  if [[ ! -f $dist/index.html ]]; then
    build_app
  elif ! app_is_current; then
    say "The app's sources have changed since it was built; \`ops/dev build\` builds it again"
  fi
  say "Building Regy (some minutes the first time)"
  cargo build --locked --profile "$profile" --target-dir "$root/target"
  binary=$root/target/${profile/#dev/debug}/regy-pc-agent
  if found node "$node_oldest" || has micromamba; then need_pi "$pi_oldest"; else need_managed_tools; fi
}

# Regy's own install, into the cache, for a computer on which nothing else supplies Node.
need_managed_tools() {
  local home=$cache/managed
  say "Checking Node and Pi, and installing what is missing into $home"
  XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_CACHE_HOME=$home/cache "$binary" setup --yes --non-interactive >&2
  export PATH=$home/regy/pc-agent/tools/node-current/bin:$home/regy/pc-agent/tools/pi-current/bin:$PATH
}

run_regy() {
  build_binary
  has regy-pc-agent || say "Where Regy says \`regy-pc-agent\`, run $binary"
  cd "$called_from" || exit
  exec "$binary" start --self-host "$@"
}

run_demo() {
  build_binary
  exec node ops/demo/demo.mjs "$binary" start --self-host "$@"
}

run_bench() {
  need_rust
  need_pi "$pi_pinned"
  need_program git git
  need_chromium
  app_is_current || build_app
  cargo bench --locked --profile "${REGY_PROFILE:-release}" --bench wire -- "$@"
}
