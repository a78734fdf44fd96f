# From the repository's root: docker build -f deploy/Dockerfile -t signalbox .
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts && npm run build

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/package.json
COPY --from=build /app/bin /app/bin
COPY --from=build /app/dist /app/dist
COPY --from=build /app/out /app/out
COPY --from=build /app/schema /app/schema
# Owns nothing here. With --login the server writes no file, so the root file system can be read-only.
USER 65532:65532
ENV NODE_ENV=production
EXPOSE 8420
ENTRYPOINT ["node", "/app/bin/signalbox.js"]
CMD ["serve", "--login", "--host=0.0.0.0"]
