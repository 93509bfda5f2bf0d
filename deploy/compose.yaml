# Two servers on PostgreSQL and Redis, at the ports that nginx.conf expects on this machine.
# Put PWUCA_URL and POSTGRES_PASSWORD (letters and digits) in deploy/.env.

name: pwuca

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    PWUCA_URL: ${PWUCA_URL:?Set PWUCA_URL to the public address}
    PWUCA_PROXIES: "1"
    PWUCA_METRICS_TOKEN: ${PWUCA_METRICS_TOKEN:-}
    DATABASE_URL: postgres://pwuca:${POSTGRES_PASSWORD:?Choose a POSTGRES_PASSWORD}@postgres/pwuca
    REDIS_URL: redis://redis
  volumes: [data:/data]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
  restart: unless-stopped
  stop_grace_period: 20s

services:
  one:
    <<: *server
    ports: ["127.0.0.1:8001:8000"]
  two:
    <<: *server
    ports: ["127.0.0.1:8002:8000"]
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: pwuca
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pwuca]
      interval: 2s
      retries: 30
    restart: unless-stopped
  redis:
    image: redis:7
    # It holds only pushes and counters.
    command: [redis-server, --save, ""]
    restart: unless-stopped

volumes:
  data:
  postgres:
