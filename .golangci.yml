# Needs a golangci-lint with racevet's plugin: "make lint" builds one.
version: "2"
linters:
  default: standard
  enable:
    - racevet
  settings:
    custom:
      racevet:
        type: module
        description: Finds logic races.
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
