package project

import (
	"maps"
	"slices"
	"strings"
)

// A test helper is a package that exists for tests: fakes, fixtures, a harness. It is no program, so it is not a root.
// Its name says nothing ("mockups" may be the product); who imports it does. No package that production code imports
// is a helper. Of the others, one that tests import may still be a library whose users are in other modules.
// To take a library for a helper would hide its faults, so each rule below asks for a second sign.

// findHelpers returns the test helpers among the packages.
func findHelpers(packages map[string]*header) map[string]bool {
	hasCommand := hasCommand(packages)
	uses := testUses(packages, hasCommand)
	helpers := map[string]bool{}
	var production []string
	for pkgPath, h := range packages {
		switch {
		case h.Name == "":
		case looksLikeHelper(pkgPath, h, uses[pkgPath]), hasCommand && h.maySupportTests():
			helpers[pkgPath] = true
		case !h.maySupportTests():
			production = append(production, pkgPath)
		}
	}
	for pkgPath := range reach(packages, slices.Collect(maps.Keys(helpers))...) {
		if packages[pkgPath].maySupportTests() {
			helpers[pkgPath] = true
		}
	}
	for pkgPath := range reach(packages, production...) {
		delete(helpers, pkgPath)
	}
	return helpers
}

// testUse says how the tests of other packages import a package.
type testUse uint8

const (
	unusedByTests testUse = iota
	// testedFromOutside: in a library, only folders of nothing but tests import it. It may well be their subject.
	testedFromOutside
	// usedByTests: the tests that import it have another subject, the code beside them or a command.
	usedByTests
)

func hasCommand(packages map[string]*header) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(packages)), func(h *header) bool { return h.DeclaresMain })
}

func testUses(packages map[string]*header, hasCommand bool) map[string]testUse {
	uses := map[string]testUse{}
	for pkgPath, h := range packages {
		use := testedFromOutside
		if h.HasCode || hasCommand {
			use = usedByTests
		}
		for _, imported := range h.TestImports {
			if imported != pkgPath {
				uses[imported] = max(uses[imported], use)
			}
		}
	}
	return uses
}

func looksLikeHelper(pkgPath string, h *header, use testUse) bool {
	switch {
	case h.Name == "main":
		return false
	case h.Harness, !h.HasCode && h.HasTests:
		return true
	case use == unusedByTests:
		return false
	case h.ImportsTests:
		return true
	}
	isInternal := slices.Contains(strings.Split(pkgPath, "/"), "internal") // so it has no users elsewhere
	return use == usedByTests && (isInternal || !h.HasTests)
}

// maySupportTests is true of a helper that nothing imports yet, and of a library that offers its users a helper.
func (h *header) maySupportTests() bool { return h.Name != "main" && h.ImportsTests }
