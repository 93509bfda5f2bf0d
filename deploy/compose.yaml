# Two servers on PostgreSQL and Redis, at the ports that nginx.conf expects on this machine.
# Put PWUCA_URL, POSTGRES_PASSWORD and any other settings in deploy/.env, with single quotes
# around a value that holds a $.

name: pwuca

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: [{path: .env, required: false}]
  environment:
    PWUCA_URL: ${PWUCA_URL:?Set PWUCA_URL to the public address}
    PWUCA_PROXIES: ${PWUCA_PROXIES:-1}
    PWUCA_DATA_DIR: /data
    DATABASE_URL: postgres://pwuca:${POSTGRES_PASSWORD:?Choose a POSTGRES_PASSWORD}@postgres/pwuca
    REDIS_URL: redis://redis
    # These come from the shell too.
    EMAIL_FROM:
    EMAIL_URL:
    PWUCA_BOT_WORKERS:
    PWUCA_CONTACT:
    PWUCA_DB_POOL:
    PWUCA_DEBUG:
    PWUCA_DICTIONARY_URL:
    PWUCA_GUESTS:
    PWUCA_KEEP_BACKUPS:
    PWUCA_KEEP_CHAT_DAYS:
    PWUCA_KEEP_GUESTS_DAYS:
    PWUCA_LANGUAGES_DIR:
    PWUCA_MEMBERS_ONLY:
    PWUCA_METRICS_TOKEN:
    PWUCA_OIDC_CLIENT_ID:
    PWUCA_OIDC_NAME:
    PWUCA_OIDC_SECRET:
    PWUCA_OIDC_URL:
    PWUCA_PASSWORDS:
    PWUCA_PUSH_HOSTS:
    PWUCA_RATE_LIMITS:
    PWUCA_REDIS_PREFIX:
    PWUCA_SECRET_KEY:
    PWUCA_SIGNUP:
    PWUCA_SITE_NAME:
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
