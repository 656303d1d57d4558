# Adds Codex to a toolchain image that has npm, git, sh and timeout:
#   docker build -f codex.Dockerfile --build-arg TOOLCHAIN=YOUR_IMAGE -t NEW_IMAGE .
ARG TOOLCHAIN=node:24-bookworm
FROM ${TOOLCHAIN}
USER root
RUN npm install --global @openai/codex@0.177.3 \
    && npm cache clean --force \
    && codex --version
USER 1000
