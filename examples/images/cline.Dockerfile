# Adds Cline to a toolchain image that has npm, git, sh and timeout:
#   docker build -f cline.Dockerfile --build-arg TOOLCHAIN=YOUR_IMAGE -t NEW_IMAGE .
ARG TOOLCHAIN=node:24-bookworm
FROM ${TOOLCHAIN}
USER root
RUN npm install --global cline@3.0.76 \
    && npm cache clean --force \
    && cline --version
USER 1000
