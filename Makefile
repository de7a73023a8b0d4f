export CGO_ENABLED = 0

VERSION ?= $(shell git describe --tags --always --dirty)
DIST ?= dist
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

# Only record and bench need Python, and record needs PyYAML 6 in it.
PYTHON ?= python3.13

.PHONY: build test record bench notices dist

build:
	go build -o bin/periscope ./cmd/periscope

test:
	go test ./...

# Asks CPython again for the answers that the tests compare with.
record:
	$(PYTHON) sandbox/testdata/record.py sandbox/testdata/python
	$(PYTHON) sandbox/internal/syntax/testdata/record.py

bench: build
	go run ./cmd/periscope/internal/bench -python $(PYTHON) $(TABLES)

# The credits of embedded data, and the licences of Go and of every linked module.
notices:
	mkdir -p $(DIST)
	cp docs/credits.md $(DIST)/NOTICES.txt
	go run ./cmd/periscope/internal/notices ./cmd/periscope $(PLATFORMS) >>$(DIST)/NOTICES.txt

# git archive writes both formats, so this needs no more than Go and git either.
dist: notices
	set -e; for platform in $(PLATFORMS); do \
		name=periscope-$(VERSION)-$$platform; \
		case $$platform in \
			windows-*) program=$(DIST)/periscope.exe format=zip ;; \
			*) program=$(DIST)/periscope format=tar.gz ;; \
		esac; \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} \
			go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o $$program ./cmd/periscope; \
		git archive --prefix=$$name/ --add-file=$$program --add-file=$(DIST)/NOTICES.txt \
			-o $(DIST)/$$name.$$format HEAD README.md docs examples; \
		rm $$program; \
	done
	ls $(DIST)
