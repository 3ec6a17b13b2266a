// Package mirror tests the schema package against the libraries whose names and tags it mirrors.
// It is a module of its own, so that racevet does not depend on them.
package mirror
