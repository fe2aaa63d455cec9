# Two servers for nginx.conf to proxy to, and a worker. Put THINNAI_URL, THINNAI_SECRET_KEY and
# POSTGRES_PASSWORD (letters and digits) in deploy/.env, with any other settings. Then:
# docker compose --file deploy/compose.yaml up --detach
name: thinnai

x-thinnai: &thinnai
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: always
  init: true
  environment:
    DATABASE_URL: postgres://thinnai:${POSTGRES_PASSWORD:?}@postgres/thinnai
    REDIS_URL: redis://redis
    THINNAI_URL: ${THINNAI_URL:?}
    THINNAI_SECRET_KEY: ${THINNAI_SECRET_KEY:?}
    THINNAI_PROXIES: ${THINNAI_PROXIES:-1}
    THINNAI_BACKUPS: ${THINNAI_BACKUPS:-true}
    # In .env it names a folder of the host's, which is mounted here.
    THINNAI_BACKUP_DIR: ${THINNAI_BACKUP_DIR:+/backups}
    THINNAI_COMMAND: ${THINNAI_COMMAND:-docker compose --file deploy/compose.yaml run --rm worker}
    THINNAI_WORKER: "false"
    THINNAI_ALLOWED_HOSTS: ${THINNAI_ALLOWED_HOSTS:-}
    THINNAI_DEBUG: ${THINNAI_DEBUG:-}
    THINNAI_EMAIL_FROM: ${THINNAI_EMAIL_FROM:-}
    THINNAI_EMAIL_URL: ${THINNAI_EMAIL_URL:-}
    THINNAI_GUESTS: ${THINNAI_GUESTS:-}
    THINNAI_LOG: ${THINNAI_LOG:-}
    THINNAI_METRICS_HOST: ${THINNAI_METRICS_HOST:-}
    THINNAI_METRICS_PORT: ${THINNAI_METRICS_PORT:-}
    THINNAI_PUSH_SERVICES: ${THINNAI_PUSH_SERVICES:-}
    THINNAI_SIGNUP: ${THINNAI_SIGNUP:-}
  # With no THINNAI_BACKUP_DIR, daily backups go to backups/ in the data volume.
  volumes: ["data:/data", "${THINNAI_BACKUP_DIR:-backups}:/backups"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  first:
    <<: *thinnai
    ports: ["127.0.0.1:8001:8000"]
  second:
    <<: *thinnai
    ports: ["127.0.0.1:8002:8000"]
  worker:
    <<: *thinnai
    command: [worker]
  postgres:
    image: postgres:17
    restart: always
    environment:
      POSTGRES_USER: thinnai
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, thinnai]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: always
    command: [redis-server, --save, ""]

volumes:
  backups:
  data:
  postgres:
