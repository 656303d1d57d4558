# One image serves the manager, the gateway, the trusted containers of a lane's pods and Jobs that run the plugin.
# hack/images builds the same content without Docker; change the two together.
FROM --platform=$BUILDPLATFORM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -buildvcs=false -ldflags='-s -w' -o /out/ ./cmd/lanekeeper ./cmd/lanekeeper-runner ./cmd/lanekeeper-sandbox ./cmd/kubectl-lane

FROM debian:bookworm-slim
# ssh refuses to run for a user without an entry in /etc/passwd.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates git openssh-client \
    && rm -rf /var/lib/apt/lists/* \
    && printf '%s\n' lane:x:1000:1000::/tmp:/bin/sh lanekeeper:x:65532:65532::/tmp:/bin/sh >>/etc/passwd \
    && printf '%s\n' lane:x:1000: lanekeeper:x:65532: >>/etc/group
COPY --from=build /out/ /usr/local/bin/
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/lanekeeper"]
