# "golangci-lint custom" builds ./bin/custom-gcl from this file. docs/usage.md shows the form for other repositories.
version: v2.15.0
destination: ./bin
plugins:
  - module: github.com/racevet/racevet
    import: github.com/racevet/racevet/plugin
    path: .
