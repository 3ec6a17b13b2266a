package link

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
)

// Work is what a call of f does to the world outside, where the call is not followed.
// A function that gives data back is called for that, though it may send a request to get it.
func (f *Function) Work() state.Work {
	switch {
	case f.Reaches(Spending|Starting) && !slices.ContainsFunc(f.Results(), isData):
		return state.Spends
	case f.Reaches(Creating):
		return state.Creates
	}
	return state.Repeatable
}

// UnseenWork is what a call does whose code cannot be found: a method of an interface, or with no name a function value.
// Such a value is called for its effect, unless it cancels a context, gives a verdict, or is given nothing and gives data.
func UnseenWork(callee *flow.Type, method string, isGivenData bool, result *flow.Type) state.Work {
	switch first := result.First(); {
	case method != "":
		return catalog.WorkBehind(method)
	case callee.Package() == "context", first.Kind == flow.Bool, isData(first) && !isGivenData:
		return state.Repeatable
	}
	return state.Spends
}

func isData(t *flow.Type) bool { return t.Kind != flow.Results && t.Kind != flow.Opaque && !t.Failure }
