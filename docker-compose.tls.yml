# Also serves the API and the broker to the network, over TLS. See docs/hosts.md.
#
#   docker compose -f docker-compose.yml -f docker-compose.tls.yml up -d --wait
services:
  # A second server on the same database. The first goes on serving loopback and the local worker.
  api-tls:
    extends: { file: docker-compose.yml, service: api }
    # The first server's image, so that it is built once.
    build: !reset null
    image: ${COMPOSE_PROJECT_NAME}-api
    pull_policy: never
    command: >-
      curvebench serve --host 0.0.0.0 --port 8443
      --tls-cert /run/secrets/tls-cert --tls-key /run/secrets/tls-key
    depends_on:
      api: { condition: service_healthy }
    ports: !override
      - ${CURVEBENCH_TLS_ADDRESS:-0.0.0.0}:${CURVEBENCH_TLS_PORT:-8443}:8443
    secrets: [tls-cert, tls-key]
    healthcheck:
      # Healthy once it listens (state 0A) on its port (8443 is 20FB).
      test: [CMD, grep, -q, ":20FB 00000000:0000 0A ", /proc/net/tcp]

  broker:
    command: >-
      redis-server /secrets/redis.conf --save "" --tls-port 6380 --tls-auth-clients no
      --tls-cert-file /run/secrets/tls-cert --tls-key-file /run/secrets/tls-key
    ports:
      - ${CURVEBENCH_TLS_ADDRESS:-0.0.0.0}:${CURVEBENCH_TLS_BROKER_PORT:-6380}:6380
    secrets: [tls-cert, tls-key]
    # An internal network cannot publish a port.
    networks: [broker, web]

secrets:
  tls-cert: { file: ./tls/server.pem }
  tls-key: { file: ./tls/server.key }
