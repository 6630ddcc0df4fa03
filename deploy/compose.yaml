# The server behind Caddy, which gets its own certificate. docs/hosting.md says how to use it.
name: lrc

services:
  lrc:
    build: ..
    restart: unless-stopped
    environment:
      LRC_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in deploy/.env to this server's name}
      LRC_PASSWORD: ${LRC_PASSWORD:?set LRC_PASSWORD in deploy/.env}
      # The server publishes no port, so only Caddy can call it from one of Docker's private networks.
      LRC_TRUSTED_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    volumes:
      - tables:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - lrc
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: lrc:8527
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

# On a network with only IPv4, Docker would show every IPv6 visitor as its gateway, and they would share one limit.
networks:
  default:
    enable_ipv6: true

volumes:
  tables:
  certificates:
