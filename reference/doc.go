// Package reference holds five small services, each in a broken and a fixed form,
// and the proofs that the broken forms fail and the fixed ones do not.
//
// Run "go run ./cmd/prove" to see every failing order.
package reference
