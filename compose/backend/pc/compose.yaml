# The agent. See docs/containers.md.
name: regy
services:
  agent:
    image: regy-pc-agent
    pull_policy: build
    build:
      context: ../../..
      dockerfile: compose/backend/pc/Dockerfile
    env_file:
      - path: ../../../ops/env/.env
        required: false
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    volumes:
      - home:/home/node
      # Your projects, writable by UID 1000:
      # - /srv/code:/home/node/workspace
volumes:
  home:
