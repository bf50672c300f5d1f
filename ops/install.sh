#!/bin/sh
# Installs regy-pc-agent and runs its `setup`. It starts no server. Arguments, such as --yes, go to `setup`.
#
#   REGY_INSTALL_DIR  where the binary goes (default: ~/.local/bin)
#   REGY_REPOSITORY   the repository's URL, whose releases are used; without it, a checkout builds itself
#   REGY_VERSION      a release's tag (default: the latest)
set -eu

# The release workflow fills these in.
published_repository=
published_version=

say() { printf '==> %s\n' "$*" >&2; }

# fail CAUSE WAY_OUT
fail() {
  printf 'error: %s\nhint: %s\n' "$1" "$2" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Prints Rust's name for this platform, if releases are built for it.
release_target() {
  case $(uname -m) in
    x86_64 | amd64) machine=x86_64 ;;
    aarch64 | arm64) machine=aarch64 ;;
    *) return ;;
  esac
  case $(uname -s) in
    Linux) echo "$machine-unknown-linux-gnu" ;;
    Darwin) echo "$machine-apple-darwin" ;;
  esac
}

# fetch URL FILE
fetch() {
  if has curl; then
    curl --fail --silent --show-error --location --output "$2" "$1"
  elif has wget; then
    wget --quiet --output-document "$2" "$1"
  else
    fail "curl is missing." "Install curl or wget, then run this again."
  fi
}

sha256() { if has sha256sum; then sha256sum; else shasum -a 256; fi | cut -c1-64; }

# Returns 1 when no release runs here. A release that fails its checksum is the end.
from_release() {
  target=$(release_target)
  archive=regy-pc-agent-$target.tar.gz
  downloads=$repository/releases/latest/download
  [ -z "$version" ] || downloads=$repository/releases/download/$version
  [ -n "$target" ] || return 1
  say "Downloading $archive"
  fetch "$downloads/$archive" "$scratch/$archive" || return 1
  fetch "$downloads/$archive.sha256" "$scratch/sum" ||
    fail "the checksum of $archive could not be downloaded." "Try again."
  [ "$(sha256 <"$scratch/$archive")" = "$(cut -c1-64 "$scratch/sum")" ] ||
    fail "$archive does not match its checksum, and was not installed." "Try again, or build from a checkout."
  tar -xzf "$scratch/$archive" -C "$scratch/bin" regy-pc-agent &&
    "$scratch/bin/regy-pc-agent" --version >/dev/null
}

# with_cargo SOURCE...: always from a path or a git URL. The registry's crate of this name is another program.
with_cargo() {
  has cargo || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
  has cargo || fail "building Regy needs Rust." "Install it from https://rustup.rs, then run this again."
  say "Building Regy (some minutes)"
  PATH=$PATH:$scratch/bin cargo install --locked --force --root "$scratch" "$@" </dev/null
}

main() {
  repository=${REGY_REPOSITORY:-$published_repository}
  repository=${repository%/}
  repository=${repository%.git}
  version=${REGY_VERSION:-$published_version}
  folder=${REGY_INSTALL_DIR:-$HOME/.local/bin}
  checkout=$(dirname "$0")/..
  mkdir -p "$folder"
  # Beside its place, so that one rename replaces the binary, also while it runs.
  scratch=$(mktemp -d "$folder/.regy-XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  trap 'exit 1' HUP INT TERM
  mkdir "$scratch/bin"

  if [ -n "$repository" ]; then
    from_release || {
      say "No release could be downloaded and run here"
      with_cargo --git "$repository" ${version:+--tag "$version"} regy
    }
  elif [ -f "$0" ] && [ -f "$checkout/src/backend/pc/main.rs" ]; then
    with_cargo --path "$checkout"
  else
    fail "this script does not know where Regy's repository is." "Run it from a checkout, or set REGY_REPOSITORY."
  fi
  mv -f "$scratch/bin/regy-pc-agent" "$folder/regy-pc-agent"
  rm -rf "$scratch"
  say "Installed $("$folder/regy-pc-agent" --version) in $folder"
  [ "$(command -v regy-pc-agent)" = "$folder/regy-pc-agent" ] ||
    say "Put that folder first on your PATH: export PATH=\"$folder:\$PATH\""

  # Piped into a shell, this script is its stdin, so the wizard reads the terminal itself.
  if [ -t 1 ] && (: </dev/tty) 2>/dev/null; then
    exec "$folder/regy-pc-agent" setup "$@" </dev/tty
  fi
  exec "$folder/regy-pc-agent" setup "$@" </dev/null
}

# Last, so that a download that was cut runs nothing.
main "$@"
