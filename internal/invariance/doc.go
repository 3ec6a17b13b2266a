// Package invariance holds only tests. They edit copies of the fixtures, and check that the findings follow
// the code's meaning: a rewrite that keeps it changes nothing, and a fix removes its finding.
package invariance
