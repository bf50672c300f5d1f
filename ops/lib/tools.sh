# shellcheck shell=bash disable=SC2034,SC2154
# Each `need_` function leaves its tool on the PATH: the user's own if it is new enough, else one in the cache.

rust_oldest=1.91.0
rust_for_wasm=1.96.0
node_pinned=24
pnpm_oldest=12.0.0
pnpm_pinned=12.31.0
wasm_target=wasm32-unknown-unknown

# pin NAME: a version from the daemon's own list.
pin() { sed -n "s/^pub const $1: .*(\(.*\), \(.*\), \(.*\));/\1.\2.\3/p" src/backend/pc/infrastructure/tools/pins.rs; }
node_oldest=$(pin OLDEST_NODE)
pi_oldest=$(pin OLDEST_PI)
pi_pinned=$(pin PINNED_PI)

# found PROGRAM OLDEST: on the PATH, or in the cache folder of that name, which then joins the PATH.
found() {
  new_enough "$1" "$2" && return
  new_enough "$cache/$1/bin/$1" "$2" && export PATH=$cache/$1/bin:$PATH
}

# from_conda FOLDER PACKAGE...
from_conda() {
  local prefix=$cache/$1
  shift
  has micromamba || return
  say "Installing $* from conda-forge into $prefix"
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
}

# from_npm FOLDER PACKAGE [OPTION...]
from_npm() {
  local prefix=$cache/$1
  shift
  has npm || fail "npm is missing, and it is needed to install $1." "Install npm, which usually comes with Node.js."
  say "Installing $1 from npm into $prefix"
  npm install --global --loglevel error --prefix "$prefix" "$@" >&2
}

# from_debian PACKAGE...: only as root, as in CI. A user is told what to install instead.
from_debian() {
  has apt-get && [[ $EUID == 0 ]] || return
  say "Installing $* with apt-get"
  apt-get update -qq >&2 &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

# need_program PROGRAM DEBIAN_PACKAGE
need_program() {
  has "$1" || from_debian "$2" ||
    fail "\`$1\` is missing." "Install it with your package manager, such as \`sudo apt-get install $2\`."
}

need_rust() {
  has cargo || export PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
  new_enough cargo $rust_oldest ||
    fail "Rust $rust_oldest or later is missing." "Install it from https://rustup.rs, or run \`rustup update stable\`."
  need_program cc build-essential
  claim_build_folder
}

# Cargo goes by file times, and would take what another checkout built here last for this one's.
claim_build_folder() {
  local owner=$CARGO_BUILD_BUILD_DIR/checkout
  [[ $(cat "$owner" 2>/dev/null) != "$root" ]] || return 0
  touch "$root/src/backend/pc/lib.rs"
  mkdir -p "$CARGO_BUILD_BUILD_DIR"
  echo "$root" >"$owner"
}

need_node() {
  found node "$node_oldest" || { from_conda node nodejs=$node_pinned && found node "$node_oldest"; } ||
    fail "Node.js $node_oldest or later is missing, and Pi needs it." \
      "Install Node.js $node_pinned from https://nodejs.org/en/download, then run this again."
}

# need_pi OLDEST
need_pi() {
  need_node
  found pi "$1" || { from_npm pi @earendil-works/pi-coding-agent@"$pi_pinned" --ignore-scripts && found pi "$1"; } ||
    fail "Pi could not be installed." "Run \`npm install -g @earendil-works/pi-coding-agent@$pi_pinned\`."
}

need_packages() {
  need_node
  found pnpm $pnpm_oldest || { from_npm pnpm pnpm@$pnpm_pinned && found pnpm $pnpm_oldest; } ||
    fail "pnpm could not be installed." "Run \`npm install -g pnpm@$pnpm_pinned\`."
  [[ -d node_modules ]] || say "Installing the app's packages into node_modules"
  pnpm install --frozen-lockfile --loglevel error >&2
}

need_actionlint() {
  found actionlint 1.7.7 || { from_conda actionlint actionlint && found actionlint 1.7.7; } ||
    fail "actionlint is missing." "Install it with your package manager, such as \`brew install actionlint\`."
}

has_wasm_target() { [[ -d $("$1" --print sysroot 2>/dev/null)/lib/rustlib/$wasm_target ]]; }

# Call this in a subshell: it may put another Rust on the PATH.
need_wasm_rust() {
  need_rust
  [[ $(clang --print-targets 2>/dev/null) == *wasm32* ]] || from_debian clang llvm ||
    fail "a clang that can build wasm is missing." \
      "Run \`sudo apt-get install clang llvm\`, or \`brew install llvm\` and put its \`bin\` first on the PATH."
  has_wasm_target rustc && return
  if has_wasm_target "$cache/rust-wasm/bin/rustc" ||
    from_conda rust-wasm rust=$rust_for_wasm rust-std-$wasm_target=$rust_for_wasm; then
    export PATH=$cache/rust-wasm/bin:$PATH
  else
    say "Adding the target $wasm_target with rustup"
    rustup target add $wasm_target ||
      fail "your Rust cannot build wasm." "Install Rust from https://rustup.rs and run \`rustup target add $wasm_target\`."
  fi
}

# Leaves the browser's path in REGY_CHROMIUM.
need_chromium() {
  local name
  for name in "${REGY_CHROMIUM:-}" chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    REGY_CHROMIUM=$(command -v "$name") && export REGY_CHROMIUM && return
  done
  from_debian chromium fonts-dejavu-core ||
    fail "Chromium is missing." "Run \`sudo apt-get install chromium\`, or set REGY_CHROMIUM to the path of Chrome."
  export REGY_CHROMIUM=/usr/bin/chromium
}
