package stacks

import (
	"path"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Frame is a call in progress.
type Frame struct {
	Function, File string
	Line           int
}

// String returns the file's name and the line.
func (f Frame) String() string { return path.Base(f.File) + ":" + strconv.Itoa(f.Line) }

// Frames is a stack, innermost call first.
type Frames []Frame

// Callers returns the calling goroutine's stack.
func Callers() Frames {
	counters := make([]uintptr, 128)
	var all Frames
	for frames, more := runtime.CallersFrames(counters[:runtime.Callers(2, counters)]), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		all = append(all, Frame{frame.Function, frame.File, frame.Line})
	}
	return all
}

// Frames returns the goroutine's stack, without the statement that started it.
func (g Goroutine) Frames() Frames {
	var all Frames
	function := ""
	for line := range strings.Lines(g.frames) {
		if strings.HasPrefix(line, "created by ") {
			break
		}
		colon := strings.LastIndex(line, ":")
		if !strings.HasPrefix(line, "\t") || colon < 0 {
			function = line
			continue
		}
		all = append(all, Frame{function, line[1:colon], numberAfter(line[colon:], ":")})
	}
	return all
}

// Users returns the frames in the user's own code: outside the standard library, dependencies and racetest.
func (frames Frames) Users() Frames {
	var own Frames
	for _, f := range frames {
		if !f.inDependency() && !f.inStandardLibrary() && !f.inRacetest() {
			own = append(own, f)
		}
	}
	return own
}

// InRacetest reports whether one of the calls is racetest's.
func (frames Frames) InRacetest() bool { return slices.ContainsFunc(frames, Frame.inRacetest) }

// Source returns the innermost frame's place, or "".
func (frames Frames) Source() string {
	if len(frames) == 0 {
		return ""
	}
	return frames[0].String()
}

// Site names the statement that waits: the innermost frame outside the packages that implement waiting.
func (frames Frames) Site() string {
	for _, f := range frames {
		if name, _, _ := strings.Cut(f.Function, "."); name != "runtime" && name != "sync" && name != "internal/sync" {
			return f.File + ":" + strconv.Itoa(f.Line)
		}
	}
	return ""
}

// inDependency knows the module cache by the version in its paths.
func (f Frame) inDependency() bool {
	versioned := strings.Contains(f.File, "@v") && !strings.HasPrefix(f.Function, mainModule())
	return versioned || strings.Contains(f.File, "/vendor/")
}

func (f Frame) inRacetest() bool {
	return strings.HasPrefix(f.Function, "github.com/racevet/racevet/racetest") && !strings.HasSuffix(f.File, "_test.go")
}

func (f Frame) inStandardLibrary() bool {
	if root := standardRoot(); root != "" {
		return strings.HasPrefix(f.File, root)
	}
	// Under -trimpath a file is named by its import path.
	first, _, _ := strings.Cut(f.File, "/")
	return !strings.Contains(first, ".") && !strings.HasPrefix(f.File, mainModule()+"/")
}

var standardRoot = sync.OnceValue(func() string {
	counter := reflect.ValueOf(strings.Fields).Pointer()
	file, _ := runtime.FuncForPC(counter).FileLine(counter)
	return strings.TrimSuffix(file, "strings/strings.go")
})

var mainModule = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path != "" {
		return info.Main.Path
	}
	return "command-line-arguments"
})
