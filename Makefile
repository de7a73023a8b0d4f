export CGO_ENABLED = 0

.PHONY: build test

build:
	go build -o bin/periscope ./cmd/periscope

test:
	go test ./...
