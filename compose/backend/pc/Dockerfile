# Build from the root of the repository: docker build -f compose/backend/pc/Dockerfile -t regy-pc-agent .
ARG RUST_IMAGE=docker.io/library/rust:1.91-bookworm
ARG BASE_IMAGE=docker.io/library/debian:bookworm-slim
# The stage or image that holds /out/regy-pc-agent.
ARG BINARY_IMAGE=build

FROM ${RUST_IMAGE} AS build
ARG CARGO_PROFILE=release
WORKDIR /source
COPY Cargo.toml Cargo.lock ./
COPY src src
RUN cargo build --locked --profile "$CARGO_PROFILE" --bin regy-pc-agent \
    && install -D target/*/regy-pc-agent /out/regy-pc-agent

FROM ${BINARY_IMAGE} AS binary

FROM ${BASE_IMAGE}
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl git openssh-client ripgrep \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home --shell /bin/bash node
COPY --from=binary /out/regy-pc-agent /usr/local/bin/

# Node and Pi come through Regy's own install, and so with its pins and digests. They lie outside
# the home volume, so that a new image brings new versions.
ARG PC_AGENT_NODE_MIRROR
ARG PC_AGENT_NODE_SHA256
RUN HOME=/tmp/setup regy-pc-agent setup --yes \
    && mv /tmp/setup/.local/share/regy/pc-agent/tools /opt/regy \
    && chmod 755 /opt/regy \
    && rm -rf /tmp/setup
ENV PATH=/opt/regy/node-current/bin:/opt/regy/pi-current/bin:$PATH \
    DISABLE_AUTOUPDATER=1 LANG=C.UTF-8 SHELL=/bin/bash USER=node

# Unlike Pi, this package needs its install script. An empty value leaves it out.
ARG CLAUDE_CODE=@anthropic-ai/claude-code@2.1.212
RUN [ -z "$CLAUDE_CODE" ] \
    || { npm install --global --prefix /usr/local --cache /tmp/npm "$CLAUDE_CODE" && rm -rf /tmp/npm && claude --version; }

USER node
WORKDIR /home/node
# Installed before VOLUME, so that a new named volume starts with them. One that cannot load would stop
# every chat, so Pi must start with them here.
ARG PI_EXTENSIONS="npm:@cgaravitoq/pi-claude-code-auth@2.3.0 npm:pi-antigravity@0.2.8"
RUN for source in $PI_EXTENSIONS; do pi install "$source" || exit; done \
    && pi list \
    && echo '{"type":"get_state"}' | PI_OFFLINE=1 pi --mode rpc --no-session >/dev/null \
    && mkdir workspace \
    && rm -rf .npm
VOLUME /home/node

HEALTHCHECK --interval=30s --timeout=25s --start-period=20s \
    CMD regy-pc-agent status --json | grep -q '"daemon":{'
ENTRYPOINT ["regy-pc-agent"]
# No command, so that the variables of outbound mode can select it.
CMD ["--unattended"]
