export CGO_ENABLED := 0

# Each step builds on the one before it.
.NOTPARALLEL:
.DEFAULT_GOAL := help
.PHONY: help up down demo deploy test lint check-generated quick unit e2e bench generate \
	cluster images git-server operator cli workspace model-server net-server agent-image redis-image bucket-image gitea

help: ## List the targets
	@awk -F ':.*## ' '/^## /{print "\n" substr($$0, 4)} /^[a-z0-9-]+:.*## /{printf "  %-16s %s\n", $$1, $$2}' Makefile

## Run

up: cluster images git-server operator cli workspace ## Start a local cluster with the operator, or update it
	@echo '==> Ready. To use it: export KUBECONFIG="$(CURDIR)/bin/kubeconfig" PATH="$(CURDIR)/bin:$$PATH"'

down: ## Remove the local cluster
	@hack/cluster/down.sh

demo: up ## Play a lane through, from a refusal to a pushed branch
	@hack/demo.sh

deploy: ## Install on the cluster of the current kubectl context: make deploy IMG=...
	@hack/deploy.sh '$(IMG)'

VERSION ?= $(shell git describe --tags --exact-match --match 'v*' 2>/dev/null || echo v0.0.0-g$$(git rev-parse --short HEAD))
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
DIST_URL ?= https://downloads.example.com/lanekeeper

.PHONY: dist
dist: ## Build the plugin's archives and krew manifest: make dist VERSION=... DIST_URL=...
	@GOFLAGS="$$(go env GOFLAGS) -trimpath" go run ./hack/dist -version '$(VERSION)' -url '$(DIST_URL)' $(PLATFORMS)

.PHONY: push-image package
push-image: ## Build the image for amd64 and arm64 with Docker, and push it: make push-image IMG=...
	docker buildx build --platform linux/amd64,linux/arm64 --tag '$(IMG)' --push .

package: ## Write the chart and install.yaml for an image to dist/: make package VERSION=... IMG=...
	@hack/package.sh '$(VERSION)' '$(IMG)' dist

## Develop

# Lint vets. Every test in the two packages left out needs an API server, and they are slow to link.
quick: ## Run the tests that need no cluster, browser or download
	GITEA= go test -short -vet=off $$(go list ./... | grep -Ev '/test/(install|integration)$$')

test: lint check-generated unit fuzz e2e chaos-short demo ## Run all of the following checks, then the demo

lint: ## Lint Go, JavaScript, shell, workflows and the chart
	@hack/lint.sh

check-generated: ## Fail if generated files or go.mod are stale
	@hack/generate.sh --check

unit: ## Run unit tests and envtest
	@hack/tools.sh envtest helm promtool browser signing bucket gitea cosign
	LANEKEEPER_REQUIRE_ENVTEST=1 GITEA="$${XDG_CACHE_HOME:-$$HOME/.cache}/lanekeeper/bin/gitea" \
		COSIGN="$${XDG_CACHE_HOME:-$$HOME/.cache}/lanekeeper/bin/cosign" go test ./...

.PHONY: fuzz
fuzz: ## Fuzz each parser briefly, or at length: make fuzz FUZZTIME=1m
	@hack/fuzz.sh

e2e: up model-server net-server agent-image redis-image bucket-image gitea ## Run end-to-end tests on real pods
	@hack/tools.sh browser
	@hack/tools.sh prometheus
	KUBECONFIG="$(CURDIR)/bin/kubeconfig" PATH="$(CURDIR)/bin:$$PATH" go test -tags e2e -count=1 -timeout 60m ./test/e2e/...

.PHONY: chaos chaos-short
chaos: up model-server gitea ## Run 100 lanes under every fault: make chaos [SEED=...]
	go test -tags e2e -count=1 -timeout 90m -parallel 4 -v ./test/chaos -seed '$(or $(SEED),0)'

chaos-short: up model-server gitea ## Run a dozen lanes under the quick faults
	go test -tags e2e -count=1 -timeout 30m -short -parallel 8 ./test/chaos -seed 1

.PHONY: capture
capture: up model-server ## Save what this commit stores, for later releases to open: make capture VERSION=...
	go test -tags e2e -count=1 -timeout 30m ./test/release/capture -out '$(CURDIR)/test/release/testdata/$(VERSION)'

bench: ## Time lanes beside bare pods, and the rest; or some: make bench PARTS='lane hook'
	@hack/bench.sh $(PARTS)

.PHONY: corpus
corpus: cli ## Measure the safeguards on changes to public projects: make corpus CORPUS_PROJECTS=... [CASES=...]
	@go run ./test/corpus run $(CASES)

generate: ## Regenerate deep-copy methods, CRDs, the manager's role, install.yaml, the chart's objects and docs/reference
	@hack/generate.sh

## Steps of "make up"

cluster: ## Start the node; write bin/kubeconfig, bin/kubectl and bin/helm
	@hack/cluster/up.sh

images: ## Load the pause and toolchain images
	@hack/images/load.sh pause toolchain >/dev/null

git-server: ## Run the git server
	@hack/git-server.sh

operator: ## Build the operator and roll it out
	@hack/operator.sh

cli: ## Build bin/kubectl-lane
	@echo '==> Building kubectl-lane'
	@go build -o bin/ ./cmd/kubectl-lane

workspace: ## Set up shop.git and the workspace "demo"
	@hack/workspace.sh

## Steps of "make e2e"

model-server: ## Run the scripted model server
	@hack/model-server.sh

agent-image: ## Load the image with Claude Code, Codex and Cline
	@hack/images/load.sh agents >/dev/null

redis-image: ## Load the image with Redis
	@hack/images/load.sh redis >/dev/null

bucket-image: ## Load the image with SeaweedFS
	@hack/images/load.sh bucket >/dev/null

gitea: ## Run a real Gitea
	@hack/gitea.sh

net-server: ## Run a site, a private registry and a proxy, and set the gateway up for them
	@hack/net-server.sh
