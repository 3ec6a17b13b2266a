package finding

import (
	"fmt"
	"slices"
	"strings"
)

// Line is the message with the level and the other places, for outputs that have no field for those.
// The level stands before the damage, so that patterns for the start, the damage and the cure need not know of it.
func (f Finding) Line() string {
	f.Story += " [" + string(f.Level) + "]"
	if len(f.Also) == 0 {
		return f.Message()
	}
	var others []string
	for _, p := range f.Also {
		others = append(others, fmt.Sprintf("%s:%d", p.Pos.File, p.Pos.Line))
	}
	return f.Message() + "; also at " + Printable(strings.Join(others, ", "))
}

// Note is a piece of related information.
type Note struct {
	Pos     Pos
	Message string
}

// Notes lists the schedule's steps and then the other places. An actor's first step says how the actor gets there.
func (f Finding) Notes() (notes []Note) {
	seen := map[string]bool{}
	for _, step := range f.Schedule {
		message := step.Message()
		if route := Route(step.Entry, step.Stack); route != "" && !seen[step.Actor] {
			message += " [" + route + "]"
		}
		seen[step.Actor], notes = true, append(notes, Note{step.Pos, message})
	}
	return append(notes, f.OtherPlaces()...)
}

// OtherPlaces has a note for each place in Also.
func (f Finding) OtherPlaces() (notes []Note) {
	for _, p := range f.Places()[1:] {
		message := "also in " + p.Func
		if p.Damage != f.Damage {
			message += " (" + string(p.Damage) + ")"
		}
		if reach := p.Reach(pathsInNote); reach != "" {
			message += ", reached from " + reach
		}
		notes = append(notes, Note{p.Pos, Printable(message)})
	}
	return notes
}

// pathsInNote bounds the entries that a note names, and routeEnds the names at each end of a route that is cut short.
const pathsInNote, routeEnds = 3, 3

// Route spells an entry and the calls that follow, as in "POST /tickets > shop.Shop.Buy > store.Store.Count".
func Route(entry string, stack []Frame) string {
	var names []string
	for _, frame := range stack { // A route names its handler, and so does the path.
		entry = strings.TrimSuffix(entry, " ("+frame.Func+")")
	}
	if entry != "" {
		names = append(names, entry)
	}
	for _, frame := range stack {
		// A literal bears the name of the function around it, and an entry is often named after its function.
		if len(names) == 0 || names[len(names)-1] != frame.Func {
			names = append(names, frame.Func)
		}
	}
	if len(names) > 2*routeEnds+1 {
		names = slices.Replace(names, routeEnds, len(names)-routeEnds, "...")
	}
	return Printable(strings.Join(names, " > "))
}

// Actor is one of those who take a schedule's steps.
type Actor struct {
	Name, Entry string
	Steps       []Step
	// Stack is the call path down to the innermost function that holds all of its steps.
	Stack []Frame
}

// Actors lists the schedule's actors, in the order of their first steps.
func (f Finding) Actors() (actors []Actor) {
	for _, step := range f.Schedule {
		i := slices.IndexFunc(actors, func(a Actor) bool { return a.Name == step.Actor })
		if i < 0 {
			i, actors = len(actors), append(actors, Actor{Name: step.Actor, Entry: step.Entry, Stack: step.Stack})
		}
		actor, shared := &actors[i], 0
		for shared < min(len(actor.Stack), len(step.Stack)) && actor.Stack[shared].Func == step.Stack[shared].Func {
			shared++
		}
		actor.Steps, actor.Stack = append(actor.Steps, step), actor.Stack[:shared]
	}
	return actors
}

// IsIn reports whether the frame is of a package's declaration, which is named as in Finding.Func.
func (f Frame) IsIn(pkgPath, decl string) bool {
	_, name, _ := strings.Cut(f.Func, ".")
	return f.Pos.Package == pkgPath && name == decl
}
