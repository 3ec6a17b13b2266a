VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
DIST      ?= dist
FUZZTIME  ?= 20000x
SEED      ?= 1
COUNT     ?= 500
LEAST     ?= 99

RACEVET  := $(CURDIR)/bin/racevet
GOLANGCI := $(CURDIR)/bin/golangci-lint
SOUND    := . bench tools truth racetest racetest/racepgx racetest/raceredis
# Modules whose code has races on purpose.
FAULTY   := reference examples/shop examples/shop/_proof racetest/integration

.PHONY: build test test-racevet test-modules test-reference e2e fuzz lint demo docs demo-svg release bench proofs truth golangci-lint

build:
	go build -o "$(RACEVET)" ./cmd/racevet

# Needs only Go and git. The parts run at once, as each leaves processors idle while its slowest package ends.
test:
	$(MAKE) -j3 test-racevet test-modules test-reference

test-racevet:
	go test -timeout 20m ./...

test-modules:
	set -e; for module in racetest racetest/racepgx racetest/raceredis racetest/integration examples/shop/_proof truth; do go -C $$module test ./...; done
	go -C internal/schema/mirror test .

test-reference:
	$(MAKE) -C reference test

# Through a real golangci-lint and pre-commit, and from a release archive.
e2e: golangci-lint
	go test -count=1 -tags e2e ./internal/e2e

# Runs every fuzz target from its seeds.
fuzz:
	@set -e; grep -r '^func Fuzz' --include='*_test.go' analyzers internal | \
	sed 's|/[^/]*:func \([A-Za-z0-9_]*\).*| \1|' | while read -r dir target; do \
		echo "$$dir $$target"; go test "./$$dir" -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME); \
	done

# Needs PostgreSQL, MariaDB and Redis installed.
proofs:
	$(MAKE) -C reference servers
	reference/with-servers.sh go -C racetest/integration test -count=1 ./...
	reference/with-servers.sh go -C examples/shop/_proof test -count=1 .
	reference/with-servers.sh go -C truth test -count=1 .

# Compares racevet's verdicts on generated programs with the same servers'. KEEP=/new/folder keeps the programs.
truth: build
	reference/with-servers.sh go -C truth run . -racevet "$(RACEVET)" -seed $(SEED) -count $(COUNT) -least $(LEAST) -keep "$(abspath $(KEEP))"

golangci-lint:
	cd tools && go build -mod=mod -o "$(GOLANGCI)" ./golangci-lint

lint: golangci-lint
	set -e; for module in $(SOUND) $(FAULTY); do (cd $$module && go vet -tags e2e ./...); done
	set -e; for module in $(SOUND); do (cd $$module && "$(GOLANGCI)" run --build-tags e2e); done
	set -e; for module in $(FAULTY); do (cd $$module && "$(GOLANGCI)" run --disable racevet); done

# racevet exits with 1 when it has findings, which is what the demo is for.
demo: build
	@cd examples/shop && { "$(RACEVET)" ./...; test $$? -eq 1; }

# Rewrites docs/rules from each rule's doc.go. "make test" fails while they differ.
docs:
	go test ./internal/render -run '^TestRulePages$$' -update

demo-svg: build
	cd tools && go build -mod=mod -o ../bin/demosvg ./demosvg
	cd examples/shop && { echo '$$ racevet ./...'; CLICOLOR_FORCE=1 "$(RACEVET)" -format terminal ./...; } | ../../bin/demosvg > ../../docs/demo.svg

release:
	@set -e; mkdir -p "$(DIST)"; for platform in $(PLATFORMS); do \
		name=racevet_$(VERSION)_$${platform%/*}_$${platform#*/}; mkdir -p "$(DIST)/$$name"; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -trimpath \
			-ldflags '-s -w -X github.com/racevet/racevet/internal/cli.releaseVersion=$(VERSION)' \
			-o "$(DIST)/$$name/" ./cmd/racevet; \
		cp -R LICENSE CHANGELOG.md README.md docs "$(DIST)/$$name"; \
		tar -C "$(DIST)" -czf "$(DIST)/$$name.tar.gz" "$$name"; rm -r "$(DIST)/$$name"; \
		echo "$(DIST)/$$name.tar.gz"; \
	done
	cd "$(DIST)" && shasum -a 256 racevet_$(VERSION)_*.tar.gz > SHA256SUMS

# "make bench MODULE=/path/to/module" also times the command on that module.
bench:
	go test -run '^$$' -bench . ./...
	$(if $(MODULE),go -C bench run . "$(abspath $(MODULE))")
