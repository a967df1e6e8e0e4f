# The folder of outside data sets that `make conformance` reads.
RUNNEL_CORPUS ?= ../shared
LINT_VERSION := v2.15.0
LINT := bin/golangci-lint-$(LINT_VERSION)
NPM := $(shell command -v npm)
MODULES := web/node_modules/.package-lock.json
WASI := GOOS=wasip1 GOARCH=wasm
CRATES := sdk/rust plugins/logfmt host/sandbox/testdata/rust host/bench/guests/rust host/bench/guests/bento
# Starts a recipe's line that needs Rust, and keeps cargo's output out of the tree.
WITH_RUST := rust=$$(sdk/rust/toolchain.sh) && export PATH="$$rust:$$PATH" CARGO_TARGET_DIR="$${XDG_CACHE_HOME:-$$HOME/.cache}/runnel/cargo-target" &&

export CGO_ENABLED := 0

.PHONY: build ui plugins run test lint conformance integration parity bench docs clean

build: ui
	go build -trimpath -o bin/runnel ./host/cmd/runnel

ifeq ($(NPM),)
ui:
	@echo "Node.js is not installed, so this build has no web UI."
else
ui: web/static/app/index.html
endif

web/static/app/index.html: $(MODULES) web/index.html web/vite.config.ts $(shell find web/src ! -name schema.d.ts)
	cd web && npm run --silent build -- --logLevel warn

$(MODULES): web/package-lock.json
	cd web && npm ci --loglevel=error

plugins:
	for name in redact dedupe split enrich; do \
		$(WASI) go build -trimpath -buildmode=c-shared -o bin/$$name.wasm ./plugins/$$name || exit; \
	done

# Each run prints a new password, unless RUNNEL_ADMIN_PASSWORD has one.
run: build
	@bin/runnel serve --data runnel-data/example --seed docs/examples/orders.yaml --reset-admin

test: $(if $(NPM),$(MODULES))
	go test ./...
	$(if $(NPM),cd web && npm test,@echo "Node.js is not installed, so the web UI's tests did not run.")

lint: $(LINT) $(MODULES)
	$(LINT) run ./...
	$(WASI) $(LINT) run --tests=false ./sdk/guest/... ./plugins/...
	GOOS=darwin go vet ./...
	GOOS=windows go build ./...
	go mod tidy -diff
	cd web && npm run types && npm run check && npm run lint
	$(WITH_RUST) for crate in $(CRATES); do \
		(cd $$crate && cargo fmt --check && cargo clippy --quiet --locked --target wasm32-unknown-unknown -- -D warnings) || exit; \
	done && cd sdk/rust && cargo clippy --quiet --all-targets -- -D warnings

$(LINT):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@

# Needs curl and jq.
conformance: build $(MODULES)
	RUNNEL_CORPUS=$(abspath $(RUNNEL_CORPUS)) go test -count=1 -tags conformance ./host/flow/... ./host/api ./host/e2e ./sdk/jolt -run 'Published|Corpus'
	cd web && RUNNEL_CORPUS=$(abspath $(RUNNEL_CORPUS)) npm run corpus

# Needs Python 3.11 or later with venv, clang with lld, a C compiler for the race detector,
# Node.js, Chromium, redis-server, gpg, openssl, and the usual tools for compressed files; .ci/run lists them.
integration: build $(MODULES)
	cd web && npm run e2e
	$(WITH_RUST) go test -count=1 -timeout 20m -tags integration ./host/e2e -run Integration
	$(WITH_RUST) go test -count=1 -timeout 20m -tags integration ./host/sandbox ./plugins/logfmt/...
	go test -count=1 -tags integration ./builtin ./builtin/codec ./builtin/crypto -run 'Redis|Tools'
	$(WITH_RUST) cd sdk/rust && cargo test --quiet
	go test -count=1 -timeout 20m ./host/crashtest -cuts 10000 -sabotage
	CGO_ENABLED=1 go test -race -timeout 20m ./builtin/... ./host/engine ./host/store/... ./host/crashtest ./host/sandbox/...

# Needs Linux, Maven and a JDK. RECORD=1 rewrites the recordings.
parity:
	RECORD=$(RECORD) go test -count=1 -tags parity ./host/parity -run 'Recordings|Services'
	go test -count=1 ./host/parity

bench: build
	$(WITH_RUST) go run ./host/bench

docs: build
	bin/runnel processors --markdown > docs/processors.md

clean:
	rm -rf bin out web/static/app
