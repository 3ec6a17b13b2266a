// Package e2e tests racevet as its users run it. The scripts in testdata/command need only Go and git.
// Those in testdata/tools also need golangci-lint and pre-commit, and run under "make e2e".
package e2e
