# The stock relay, in the version that Regy is built with.
FROM docker.io/library/rust:1.91-bookworm AS build
RUN cargo install iroh-relay --version 1.4.1 --locked --features server --root /out

FROM docker.io/library/debian:bookworm-slim
COPY --from=build /out/bin/iroh-relay /usr/local/bin/
USER nobody
ENTRYPOINT ["iroh-relay"]
