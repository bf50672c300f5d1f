# shellcheck shell=bash disable=SC2016,SC2154
# Runs the Dockerfile's steps with buildah, then the image. It needs root on Debian and no image registry:
# a debootstrap folder stands in for the base images, and this computer's Rust and Node for the downloads.

local_buildah() { BUILDAH_RUNTIME=runc buildah --root "$scratch/images" --runroot "$scratch/run" "$@"; }

make_base_image() {
  local container
  if [[ ! -d $cache/debian ]]; then
    say "Installing a Debian base into $cache/debian"
    rm -rf "$cache/debian.new"
    debootstrap --variant=minbase bookworm "$cache/debian.new" >/dev/null
    mv "$cache/debian.new" "$cache/debian"
  fi
  container=$(local_buildah from scratch)
  local_buildah add --quiet "$container" "$cache/debian" /
  local_buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$container"
  local_buildah add --quiet "$container" tests/fixtures/extensions/probe.js /probe.js
  # conda-forge's Node would look for this file where it was first installed.
  local_buildah config --env OPENSSL_CONF=/dev/null "$container"
  if [[ -n ${NODE_EXTRA_CA_CERTS:-} ]]; then
    local_buildah add --quiet "$container" "$NODE_EXTRA_CA_CERTS" /etc/extra-ca.pem
    local_buildah config --env NODE_EXTRA_CA_CERTS=/etc/extra-ca.pem "$container"
  fi
  local_buildah commit --quiet "$container" localhost/base
  local_buildah config --env "PATH=$(rustc --print sysroot)/bin:/usr/bin" --env "CARGO_HOME=$cargo_home" \
    --env "CARGO_BUILD_BUILD_DIR=$CARGO_BUILD_BUILD_DIR" --env CARGO_NET_OFFLINE=true "$container"
  local_buildah commit --quiet "$container" localhost/rust
}

build_image() {
  local_buildah bud --file compose/backend/pc/Dockerfile --format docker --network host --pull-never \
    --build-arg RUST_IMAGE=localhost/rust --build-arg BASE_IMAGE=localhost/base "$@" .
}

# The caller has made `scratch`. REGY_IMAGE_EXTENSIONS replaces the image's Pi extensions; /probe.js is
# one of ours.
check_image() (
  [[ $EUID == 0 && -f /etc/debian_version ]] ||
    fail "the image is checked only as root on Debian." "Run this in a Debian virtual machine."
  need_rust
  need_node
  need_program buildah buildah
  need_program runc runc
  need_program debootstrap debootstrap
  cargo_home=${CARGO_HOME:-$HOME/.cargo}
  sysroot=$(rustc --print sysroot)
  cargo fetch --quiet --locked
  mkdir -p "$CARGO_BUILD_BUILD_DIR"
  make_base_image
  build_image --target build --tag localhost/binary --build-arg "CARGO_PROFILE=${REGY_PROFILE:-release}" \
    --volume /usr:/usr:ro --volume /etc/alternatives:/etc/alternatives:ro --volume "$sysroot:$sysroot:ro" \
    --volume "$cargo_home:$cargo_home" --volume "$CARGO_BUILD_BUILD_DIR:$CARGO_BUILD_BUILD_DIR"

  exec 3< <(exec node tests/support/node-mirror.mjs "$scratch/mirror")
  mirror=$!
  trap 'kill "$mirror"; local_buildah rm --all >/dev/null' EXIT
  read -r url digest <&3
  build_image --tag localhost/agent --build-arg BINARY_IMAGE=localhost/binary \
    --build-arg "PC_AGENT_NODE_MIRROR=$url" --build-arg "PC_AGENT_NODE_SHA256=$digest" \
    ${REGY_IMAGE_EXTENSIONS+--build-arg "PI_EXTENSIONS=$REGY_IMAGE_EXTENSIONS"}

  say "Running the image"
  health=$(local_buildah inspect --type image --format '{{index .Docker.Config.Healthcheck.Test 1}}' localhost/agent)
  local_buildah run --network none --env "HEALTH=$health" --env PI_OFFLINE=1 \
    "$(local_buildah from localhost/agent)" sh -eux -c '
      [ "$(id -un) $(id -u)" = "node 1000" ]
      git --version
      if sh -c "$HEALTH"; then exit 1; fi
      regy-pc-agent start --detach --self-host | grep -q "&pair="
      sh -c "$HEALTH"
      regy-pc-agent doctor | tee /dev/stderr | grep -q "^ok  Sessions"
      regy-pc-agent stop'
)
