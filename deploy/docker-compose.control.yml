# Lets the worker use the control helper, which runs on the host as curvebench-control.service.
# The container stays without root and with /sys read-only. It fits docker-compose.worker.yml too.
#
#   export CURVEBENCH_CONTROL_GID=$(getent group curvebench-control | cut -d: -f3)
#   docker compose -f docker-compose.yml -f deploy/docker-compose.control.yml up -d --wait
services:
  worker:
    environment:
      CURVEBENCH_CONTROL_SOCKET: /run/curvebench-control/socket
    group_add:
      - ${CURVEBENCH_CONTROL_GID:?set it to the number of the host's group curvebench-control}
    # Opens Docker's seccomp filter to perf_event_open, which strict jobs need. The worker is not
    # root, so neither it nor a kernel gains the capability itself.
    cap_add: [PERFMON]
    volumes:
      # The folder and not the socket, which the helper makes anew at each start.
      - /run/curvebench-control:/run/curvebench-control:ro
