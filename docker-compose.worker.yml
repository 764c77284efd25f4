# A host that only measures. Enrol it once, then start it. See docs/hosts.md.
#
#   docker compose -f docker-compose.worker.yml run --rm worker curvebench enrol --url URL --broker URL
#   docker compose -f docker-compose.worker.yml up -d
name: curvebench-worker

services:
  worker:
    build:
      context: .
      target: worker
      args:
        RTL_TOOLS: ${CURVEBENCH_RTL_TOOLS:-0}
    restart: unless-stopped
    init: true
    # It needs a moment to give its job back.
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      CURVEBENCH_HOST_NAME: ${CURVEBENCH_HOST_NAME:?name this host, in the environment or in .env}
      CURVEBENCH_LOCK_FILE: /run/lock/curvebench.lock
      CURVEBENCH_PAPER_DIRS: /papers
      CURVEBENCH_CLOCK:
      CURVEBENCH_LOG_FORMAT:
      CURVEBENCH_LOG_LEVEL:
    volumes:
      - worker-state:/var/lib/curvebench
      - worker-cache:/var/cache/curvebench
      - ${CURVEBENCH_PAPER_DIRS:-no-papers}:/papers:ro
      # Everyone who measures on this machine meets at this lock.
      - /tmp/curvebench.lock:/run/lock/curvebench.lock:ro
    # The lock may be a file at one start and a folder at the next, so its mount point must not last.
    tmpfs: [/run/lock]

volumes:
  worker-state:
  worker-cache:
  no-papers:
