//go:build e2e

package e2e

import "testing"

func TestTools(t *testing.T) { runScripts(t, "tools") }
