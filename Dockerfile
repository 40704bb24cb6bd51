# One image for a fleet's servers and workers. See docs/workers.md.
FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts && npm rebuild node esbuild && npm run build && npm prune --omit=dev --omit=optional --ignore-scripts

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates chromium chromium-sandbox fonts-liberation fonts-noto-cjk tini \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/out /app/out
COPY --from=build /app/resources /app/resources
USER node
WORKDIR /home/node
# tini passes SIGTERM on, and reaps the browser's processes.
ENTRYPOINT ["tini", "--", "node", "/app/out/main/cli.cjs"]
CMD ["worker"]
