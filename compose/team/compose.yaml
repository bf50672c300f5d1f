# A team's relay and app on one HTTPS origin. See docs/containers.md.
name: regy-team
services:
  relay:
    build:
      context: .
      dockerfile: relay.Dockerfile
    command: [--config-path, /etc/iroh-relay.toml]
    init: true
    restart: unless-stopped
    volumes:
      - ./relay.toml:/etc/iroh-relay.toml:ro

  export:
    build:
      context: ../..
      dockerfile: compose/backend/pc/Dockerfile
      target: build
    command: [/out/regy-pc-agent, frontend, export, /srv/app, --relay, "https://${REGY_HOST:?Set it to this server's DNS name}"]
    network_mode: none
    volumes:
      - app:/srv/app

  https:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    depends_on:
      export:
        condition: service_completed_successfully
      relay:
        condition: service_started
    environment:
      REGY_HOST: ${REGY_HOST}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - app:/srv/app:ro
      - certificates:/data
volumes:
  app:
  certificates:
