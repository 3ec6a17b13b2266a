package program

import (
	"fmt"
	"slices"
	"strings"
)

// operation is the code of a check and its write. It may use ctx, item, user, amount, the service s and the handle q.
type operation struct {
	// seen is the type of the variable of that name, which holds what was read.
	seen string
	// read sets seen and err. test returns an error unless the write may go on.
	read, test string
	// write returns an error if it fails.
	write string
}

const returnErr = "if err != nil {\nreturn err\n}"

func lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

func when(condition bool, text string) string { return either(condition, text, "") }

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// try returns the error of an expression, if it has one.
func try(expression string) string {
	return "if err := " + expression + "; err != nil {\nreturn err\n}"
}

func refuseIf(condition string) string { return "if " + condition + " {\nreturn errRefused#\n}" }

// returnErrBut passes over one error, such as "not found".
func returnErrBut(sentinel string) string {
	return fmt.Sprintf("if err != nil && !errors.Is(err, %s) {\nreturn err\n}", sentinel)
}

// scope runs statements in a function of their own, at whose end their deferred calls run.
func scope(statements ...string) string {
	return try("func() error {\n" + lines(statements...) + "\nreturn nil\n}()")
}
