version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - misspell
    - unconvert
  settings:
    staticcheck:
      # ST1005 forbids capitals and full stops in errors; Python's messages have both.
      checks: ["all", "-ST1000", "-ST1003", "-ST1005", "-ST1016", "-ST1020", "-ST1021", "-ST1022", "-QF1001", "-QF1008"]
  exclusions:
    presets:
      - std-error-handling
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable:
    - gofmt
