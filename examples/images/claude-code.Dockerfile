# Adds Claude Code to a toolchain image that has npm, git, sh and timeout:
#   docker build -f claude-code.Dockerfile --build-arg TOOLCHAIN=YOUR_IMAGE -t NEW_IMAGE .
ARG TOOLCHAIN=node:24-bookworm
FROM ${TOOLCHAIN}
USER root
RUN npm install --global @anthropic-ai/claude-code@2.1.358 \
    && npm cache clean --force \
    && claude --version
USER 1000
