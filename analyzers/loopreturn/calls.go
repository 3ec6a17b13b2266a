package loopreturn

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/types/typeutil"
)

// Types cannot tell a question from an action behind an interface, so Go's naming habits stand in.
// These words describe calls and conditions; the names of a loop's elements are never consulted.
var (
	logWords    = vocabulary("log logs logf logger logging logrus logx slog zap zerolog klog glog debug debugf debugln warn warnf warning warningf infof tracef")
	tidyWords   = vocabulary("lock unlock rlock runlock close rollback release wait")
	abortWords  = vocabulary("error errorf err errf reportf fail failf failed fatal fatalf fatalln panic panicf abort exit cancel stop shutdown reject retry requeue nack")
	endWords    = vocabulary("end eof eol stop stopped halt final terminal terminator terminate abort aborted quit exit break cancel canceled cancelled deadline finish marker sentinel handled consumed exhausted barrier fatal required critical match matches matched")
	stopWords   = vocabulary("aborting stopping halting exiting giving bailing remaining following further rest retry retrying")
	pageWords   = vocabulary("more last truncated")
	errorWords  = vocabulary("err error errors nerrors errs errno")
	drawWords   = vocabulary("next pop take acquire alloc allocate dequeue reserve recv receive read write copy")
	lackWords   = vocabulary("no not nothing none nil empty missing unsupported unavailable unchanged disabled already")
	askWords    = vocabulary("is has have can should need want was already skip ignore exist")
	statusWords = vocabulary("empty active inactive ready healthy valid online offline idle dirty clean stale fresh due available eligible alive only date current open")
	pureSources = vocabulary("strings bytes strconv errors math slices maps cmp unicode path time")
)

type wordSet map[string]bool

func vocabulary(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// in reports whether one of the words of an identifier or import path is in the set.
func (s wordSet) in(identifier string) bool {
	return slices.ContainsFunc(words(identifier), func(w string) bool { return s[w] })
}

// starts reports whether the identifier's first word is in the set.
func (s wordSet) starts(identifier string) bool {
	all := words(identifier)
	return len(all) > 0 && s[all[0]]
}

func words(identifier string) []string {
	var spaced strings.Builder
	var previous rune
	for _, r := range identifier {
		if !unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		if unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
		previous = r
	}
	return strings.Fields(spaced.String())
}

// A role is what a call is for.
type role int

const (
	computes role = iota // gives a value and changes nothing
	logs
	releases // locks, unlocks, closes or waits
	aborts   // reports a failure, or ends something
	acts
)

func (p *packageInfo) roleOf(call *ast.CallExpr) role {
	name, pkg := calleeName(call), p.calleePackage(call)
	switch builtin := p.builtin(call); {
	case builtin == "panic", builtin == "close":
		return aborts
	case builtin == "delete", builtin == "clear", builtin == "copy":
		return acts
	case builtin != "", p.info.Types[call.Fun].IsType():
		return computes
	case p.isLog(call):
		if lower := strings.ToLower(name); strings.HasPrefix(lower, "fatal") || strings.HasPrefix(lower, "panic") {
			return aborts
		}
		return logs
	case pureSources[pkg] && p.resultsOf(call).Len() > 0 && !strings.HasPrefix(name, "Write"),
		pkg == "fmt" && !strings.HasPrefix(name, "F"):
		return computes
	case tidyWords[strings.ToLower(name)]:
		return releases
	case abortWords.starts(name), strings.HasSuffix(name, "WithError"):
		return aborts
	}
	return acts
}

func (p *packageInfo) isLog(call *ast.CallExpr) bool {
	name, pkg := calleeName(call), p.calleePackage(call)
	if pkg == "fmt" {
		return strings.HasPrefix(name, "Print") || strings.HasPrefix(name, "Fprint") && lastName(call.Args[0]) == "Stderr"
	}
	if logWords.starts(name) || logWords.in(pkg[strings.LastIndexByte(pkg, '/')+1:]) {
		return true
	}
	recv := p.receiver(call)
	if recv == nil {
		return false
	}
	typ := typeName(p.info.TypeOf(recv))
	return strings.HasSuffix(typ, "Logger") || slices.Contains([]string{"log", "logger"}, strings.ToLower(lastName(recv)))
}

// asks reports whether a call with a boolean result asks about a state, rather than doing something and saying how it went.
func (p *packageInfo) asks(call *ast.CallExpr) bool {
	all := words(calleeName(call))
	if len(all) == 0 {
		return false
	}
	first, last := all[0], all[len(all)-1]
	thirdPerson := strings.HasSuffix(first, "s") && !strings.HasSuffix(first, "ss")
	return askWords[first] || thirdPerson || strings.HasSuffix(first, "ed") || last == "exists" ||
		statusWords[last] && len(call.Args) == 0 || statusWords[first] || last == "enabled" || last == "disabled" ||
		p.isPure(typeutil.Callee(p.info, call))
}

// isPure reports whether fn is declared in this package and only reads.
func (p *packageInfo) isPure(fn types.Object) bool {
	body := p.bodies[fn]
	if pure, known := p.pure[fn]; known || body == nil {
		return pure
	}
	p.pure[fn] = false // settles recursion
	pure := true
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.SendStmt, *ast.GoStmt, *ast.SelectStmt:
			pure = false
		case *ast.IncDecStmt:
			pure = declaredIn(p.variable(n.X), body)
		case *ast.AssignStmt:
			pure = !slices.ContainsFunc(n.Lhs, func(e ast.Expr) bool { return !isBlank(e) && !declaredIn(p.variable(e), body) })
		case *ast.CallExpr:
			role := p.roleOf(n)
			pure = role == computes || role == logs || role == releases || role == acts && p.asks(n)
		}
		if !pure {
			break
		}
	}
	p.pure[fn] = pure
	return pure
}

// announcesStop reports whether a log line says that the rest is given up on purpose.
func announcesStop(log *ast.CallExpr) bool {
	return slices.ContainsFunc(log.Args, func(arg ast.Expr) bool {
		text, ok := arg.(*ast.BasicLit)
		return ok && stopWords.in(text.Value)
	})
}
