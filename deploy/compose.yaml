# Copy .env.example to .env in this folder and fill in a token. Then, from this folder:
#   SQLite:      docker compose up -d
#   PostgreSQL:  docker compose --profile postgresql up -d   (see .env.example)
name: oddsbot

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: oddsbot:0.1.0
    env_file: .env
    environment:
      ODDSBOT_WEBHOOK_HOST: 0.0.0.0
    ports:
      # For your HTTPS server on this host. A bot that polls is given any free port, and never uses it.
      - "127.0.0.1:${TELEGRAM_WEBHOOK_URL:+${ODDSBOT_WEBHOOK_PORT:-8080}}:${ODDSBOT_WEBHOOK_PORT:-8080}"
    extra_hosts:
      - host.docker.internal:host-gateway # for a proxy on this host
    depends_on:
      database:
        condition: service_healthy
        required: false
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    stop_grace_period: 30s
    restart: unless-stopped

  database:
    profiles: [postgresql]
    image: postgres:15.10-bookworm
    environment:
      POSTGRES_USER: oddsbot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "oddsbot"]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  data:
  postgresql:
