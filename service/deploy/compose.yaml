# nginx before two replicas, on http://127.0.0.1:8000.
name: tagstress

x-replica: &replica
  build: ../..
  environment:
    TAGSTRESS_TOKEN: # passed on if it is set
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  cpus: 2
  mem_limit: 4g
  stop_grace_period: 140s
  restart: unless-stopped

services:
  replica-1: *replica
  replica-2: *replica
  proxy:
    image: nginxinc/nginx-unprivileged:1.28.0-alpine
    ports: ["127.0.0.1:8000:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    restart: unless-stopped
    depends_on:
      replica-1: {condition: service_healthy, restart: true}
      replica-2: {condition: service_healthy, restart: true}
