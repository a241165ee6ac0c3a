# UNO Referee behind Caddy. Settings go in a file called .env, beside this one.
name: uno-referee

services:
  referee:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # No port is published: whoever reached it past Caddy could claim any address.
    environment:
      REFEREE_PROXIES: "1"
      REFEREE_URL: https://${REFEREE_SITE:?name the site in deploy/.env}
      REFEREE_PASSPHRASE: ${REFEREE_PASSPHRASE:-}
      # Days of the daily copies, and years of the records, go by this.
      TZ: ${TZ:-UTC}
    volumes:
      - data:/data
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      REFEREE_SITE: ${REFEREE_SITE}
      REFEREE_UPSTREAM: referee:8000
      XDG_DATA_HOME: /data
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./${CADDYFILE:-Caddyfile}:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - referee
    restart: unless-stopped

volumes:
  data:
  certificates:
