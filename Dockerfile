FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
COPY scripts scripts
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
COPY --from=build /app/package.json /app/LICENSE /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/content /app/content
COPY --from=build /app/dist /app/dist
RUN ln -s /app/dist/bundle/steppe.js /usr/local/bin/steppe && install -d -o node -g node -m 700 /data

# The image's "node" user, by number so that an orchestrator can see that it is not root.
USER 1000:1000
WORKDIR /data
VOLUME /data

# A published port cannot reach the container's loopback.
ENV STEPPE_HOST=0.0.0.0 STEPPE_PORT=8080 STEPPE_DIR=/data/world
EXPOSE 8080

# The server listens only once it has made or recovered its world.
HEALTHCHECK --start-period=10m --timeout=10s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.STEPPE_PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]

# No shell or npm in between, so that SIGTERM reaches the server.
ENTRYPOINT ["steppe"]
CMD ["serve", "--create"]
