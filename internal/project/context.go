package project

import (
	"cmp"
	"go/build"
	"go/version"
	"os"
	"slices"
	"strings"
)

// BuildContext returns the build context that the environment describes, with the given value of -tags.
func BuildContext(tags string) *build.Context {
	return BuildContextOf(tags, os.Getenv("GOFLAGS"), os.Getenv("GOVERSION"))
}

// BuildContextOf is BuildContext for a go command with the given GOFLAGS and GOVERSION. Either may be empty.
func BuildContextOf(tags, goFlags, goVersion string) *build.Context {
	var inherited string
	for flag := range strings.FieldsSeq(goFlags) {
		if value, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
			inherited = value
		}
	}
	context := build.Default
	context.BuildTags = strings.FieldsFunc(cmp.Or(tags, inherited), func(r rune) bool { return r == ',' || r == ' ' })
	if release := language(goVersion); release != "" {
		// Racevet may have been built with a newer Go than the code is.
		context.ReleaseTags = slices.DeleteFunc(slices.Clone(context.ReleaseTags), func(tag string) bool { return version.Compare(tag, release) > 0 })
	}
	return &context
}
