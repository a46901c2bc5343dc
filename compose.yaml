# Put DOMAIN=games.example.edu in a file called .env, then: docker compose up -d --build
name: playtest-lab

services:
  app:
    build: .
    init: true
    restart: unless-stopped
    environment:
      PLAYTEST_LAB_URL: https://${DOMAIN:?Put DOMAIN=your.domain in the file .env}
      PLAYTEST_LAB_BACKUP_DAYS: ${BACKUP_DAYS:-7}
      # Only Caddy can reach the app, so the visitor's address that it passes on can be believed.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - work:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - app
    environment:
      DOMAIN: ${DOMAIN}
      APP: app:8501
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  work:
  certificates:
