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
