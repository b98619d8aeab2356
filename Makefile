.PHONY: parity test build lint snapshots bench dist

GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
RELEASE ?= e4c3e2d

parity: build
	bin/parity run

# `make lint` does the vetting.
test:
	go test -vet=off -timeout 30m ./...

build:
	@test -e bin/parity || echo "The first build compiles the AWS SDK, which takes a few minutes. Later builds take seconds."
	go build -o bin/parity ./cmd/parity

lint:
	go run $(GOLANGCI_LINT) run
	go vet ./...

# Records the baselines that are built into the binary, and notes each scenario's revision.
# It never replaces a snapshot from AWS.
snapshots: build
	bin/parity record --snapshots snapshots
	bin/parity list --snapshots snapshots --revisions >bin/revisions.txt
	mv bin/revisions.txt internal/revision/current.txt

# Measures this checkout beside RELEASE. docs/performance.md explains MOTO, CORPUS and BUILDS.
bench:
	go run ./cmd/internal/bench -release '$(RELEASE)' -moto '$(MOTO)' -corpus '$(CORPUS)' $(if $(BUILDS),-builds)
	go test -run='^$$' -bench=Churn ./emulator

dist:
	go run ./cmd/internal/dist -version '$(VERSION)' $(PLATFORMS)
