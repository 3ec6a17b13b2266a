package project

import (
	"fmt"
	"go/version"
	"runtime"
	"strings"
)

// CheckGoVersion refuses a version of Go, such as go1.27.3, whose language this build's type checker cannot know.
func CheckGoVersion(needed string) error {
	if language(needed) == "" || language(runtime.Version()) == "" || version.Compare(language(needed), language(runtime.Version())) <= 0 {
		return nil
	}
	return fmt.Errorf("the code is built with %s, but racevet was built with %s; rebuild racevet with the newer Go", needed, runtime.Version())
}

// language drops the experiments that may follow a version.
func language(v string) string {
	v, _, _ = strings.Cut(v, " ")
	return version.Lang(v)
}
