name: curvebench

x-unprivileged: &unprivileged
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-after-secrets: &after-secrets
  secrets: { condition: service_completed_successfully }

# The Dockerfile gives each image that is built here its user and its health check.
services:
  secrets:
    <<: *unprivileged
    build: { context: ., target: secrets }
    network_mode: none
    volumes:
      - database-secrets:/secrets/database
      - broker-secrets:/secrets/broker
      - api-secrets:/secrets/api
      - worker-secrets:/secrets/worker

  database:
    <<: *unprivileged
    build: { context: ., target: database }
    # Parallel queries outgrow Docker's default of 64 MB.
    shm_size: 256m
    restart: unless-stopped
    depends_on: *after-secrets
    environment:
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes:
      - database:/var/lib/postgresql/data
      - database-secrets:/secrets:ro
    networks: [database]

  broker:
    <<: *unprivileged
    image: redis:7-bookworm
    restart: unless-stopped
    depends_on: *after-secrets
    user: redis
    # Nothing is saved: the API restores the queues and the workers' accounts from PostgreSQL.
    command: [redis-server, /secrets/redis.conf, --save, ""]
    tmpfs: [/data]
    volumes:
      - broker-secrets:/secrets:ro
    networks: [broker]
    healthcheck:
      interval: 10s
      timeout: 5s
      start_period: 2m
      test: 'REDISCLI_AUTH=$$(cat /secrets/password) redis-cli ping | grep -qx PONG'

  api:
    <<: *unprivileged
    build: { context: ., target: server }
    restart: unless-stopped
    depends_on:
      database: { condition: service_healthy }
      broker: { condition: service_healthy }
    environment:
      CURVEBENCH_DATABASE_URL_FILE: /secrets/database-url
      CURVEBENCH_BROKER_URL_FILE: /secrets/broker-url
      CURVEBENCH_WORKER_TOKEN_FILE: /secrets/worker-token
      CURVEBENCH_PUBLIC_URL: ${CURVEBENCH_PUBLIC_URL:-http://127.0.0.1:${CURVEBENCH_PORT:-8000}}
      CURVEBENCH_PAPER_DIRS: /papers
      # Passed through where set.
      CURVEBENCH_ADMIN_TOKEN:
      CURVEBENCH_PRIVATE:
      CURVEBENCH_FIRST_SUITE:
      CURVEBENCH_REFERENCE_RUNS:
      CURVEBENCH_LEASE_SECONDS:
      CURVEBENCH_MAX_ATTEMPTS:
      CURVEBENCH_SWEEP_SECONDS:
      CURVEBENCH_REQUESTS_PER_MINUTE:
      CURVEBENCH_MAX_QUEUED_JOBS:
      CURVEBENCH_TRUSTED_PROXIES:
      CURVEBENCH_LOG_FORMAT:
      CURVEBENCH_LOG_LEVEL:
    ports:
      - 127.0.0.1:${CURVEBENCH_PORT:-8000}:8000
    volumes:
      - api-secrets:/secrets:ro
      # Outside the containers, the variable is one folder of the host's.
      - ${CURVEBENCH_PAPER_DIRS:-no-papers}:/papers:ro
    networks: [web, database, broker]

  worker:
    <<: *unprivileged
    build:
      context: .
      target: worker
      args:
        RTL_TOOLS: ${CURVEBENCH_RTL_TOOLS:-0}
    restart: unless-stopped
    init: true
    # It needs a moment to give its job back.
    stop_grace_period: 30s
    depends_on:
      api: { condition: service_healthy }
    environment:
      CURVEBENCH_URL: http://api:8000
      CURVEBENCH_TOKEN_FILE: /secrets/token
      # No password: the worker signs in with an account that follows from its token.
      CURVEBENCH_BROKER_URL: redis://broker:6379/0
      CURVEBENCH_HOST_NAME: ${CURVEBENCH_HOST_NAME:-local}
      CURVEBENCH_LOCK_FILE: /run/lock/curvebench.lock
      CURVEBENCH_PAPER_DIRS: /papers
      CURVEBENCH_CLOCK:
      CURVEBENCH_LOG_FORMAT:
      CURVEBENCH_LOG_LEVEL:
    volumes:
      - worker-secrets:/secrets:ro
      - ${CURVEBENCH_PAPER_DIRS:-no-papers}:/papers:ro
      - worker-state:/var/lib/curvebench
      - worker-cache:/var/cache/curvebench
      # Everyone who measures on this machine meets at this lock.
      - /tmp/curvebench.lock:/run/lock/curvebench.lock:ro
    # The lock may be a file at one start and a folder at the next, so its mount point must not last.
    tmpfs: [/run/lock]
    networks: [broker]
    healthcheck:
      # Stricter than the image's, since here the broker's port is known (6379 is 18EB).
      test: [CMD, grep, -q, ":18EB 01 ", /proc/net/tcp, /proc/net/tcp6]

networks:
  web:
  database: { internal: true }
  broker: { internal: true }

volumes:
  database:
  worker-state:
  worker-cache:
  no-papers:
  database-secrets:
  broker-secrets:
  api-secrets:
  worker-secrets:
