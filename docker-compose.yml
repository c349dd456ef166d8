# docker compose up -d                    the app on port 8000, with PostgreSQL
# docker compose --profile https up -d    and Caddy, with a certificate for MARCHEN_PUBLIC_URL
# docker compose logs app                 shows the link that makes the host's account
name: marchen

services:
  app:
    build: .
    command: ["serve", "--host", "0.0.0.0", "--workers", "${MARCHEN_WORKERS:-2}"]
    environment:
      DATABASE_URL: postgresql://marchen:${POSTGRES_PASSWORD:-marchen}@database/marchen
      MARCHEN_PUBLIC_URL: ${MARCHEN_PUBLIC_URL:-}
      MARCHEN_OPEN_SIGNUP: ${MARCHEN_OPEN_SIGNUP:-}
      MARCHEN_SMTP_URL: ${MARCHEN_SMTP_URL:-}
      MARCHEN_MAIL_FROM: ${MARCHEN_MAIL_FROM:-}
      MARCHEN_TRUSTED_PROXIES: 172.29.81.2
    ports: ["${MARCHEN_LISTEN:-127.0.0.1:8000}:8000"]
    volumes: ["data:/data"]
    networks: [front, back]
    depends_on:
      database: {condition: service_healthy}
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: marchen
      # No port is published and its network is internal, so only the app can try this password.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-marchen}
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [back]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "marchen"]
      interval: 5s
      retries: 20
    restart: unless-stopped

  caddy:
    image: caddy:2
    profiles: [https]
    command: ["caddy", "reverse-proxy", "--from", "${MARCHEN_PUBLIC_URL:-https://localhost}", "--to", "app:8000"]
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]
    networks:
      # A fixed address, so that the app believes forwarded headers from this proxy alone.
      front: {ipv4_address: 172.29.81.2}
    depends_on:
      app: {condition: service_healthy}
    restart: unless-stopped

networks:
  front:
    ipam:
      config: [{subnet: 172.29.81.0/24, ip_range: 172.29.81.128/25}]
  back:
    internal: true

volumes:
  data:
  database:
  certificates:
