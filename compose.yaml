# PostgreSQL, a server and a worker, with the secrets in .env. See docs/workers.md.
services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: wheelhouse
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: [jobs:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 2s

  server:
    build: .
    restart: unless-stopped
    command: serve --queue postgres://wheelhouse@postgres/wheelhouse --host 0.0.0.0 --port 7400
    environment:
      PGPASSWORD: ${POSTGRES_PASSWORD}
      SERVER_TOKEN: ${SERVER_TOKEN:?Set it in .env}
      WHEELHOUSE_VAULT_KEY: ${WHEELHOUSE_VAULT_KEY:?Set it in .env}
      ANTHROPIC_API_KEY:
    ports: ['127.0.0.1:7400:7400']
    depends_on:
      postgres: { condition: service_healthy }

  worker:
    build: .
    restart: unless-stopped
    environment:
      API_BASE_URL: http://server:7400
      API_TOKEN:
      MAX_CONCURRENCY:
    shm_size: 1gb
    # Chromium's sandbox needs user namespaces, which Docker's own filter forbids.
    security_opt: [seccomp=unconfined]
    stop_grace_period: 10m
    depends_on: [server]

volumes:
  jobs:
