package catalog

import (
	"regexp"

	"github.com/racevet/racevet/internal/memo"
	"github.com/racevet/racevet/internal/state"
)

// Clients of mail, queues, payments and clouds are too many to list, and name their calls alike.
var (
	announcing = regexp.MustCompile(`^(Publish|Notify|Emit|Broadcast|Dispatch|Enqueue|Produce|WriteMessages)`)
	spending   = regexp.MustCompile(`^(Send|Charge|Pay|Transfer|Refund|Award|Credit|Mail|Deliver|Start|Run|Issue|Grant|Ship|Post|Do$|` +
		`Enable|Disable|Activate|Listen|Watch|Subscribe)`)
	creating   = regexp.MustCompile(`^(Create|Mkdir$|\w+Create$)`)
	repeatable = regexp.MustCompile(`^(?i:get|find|list|read|load|lookup|fetch|query|count|is|has|parse|check|verify|validate|new|` +
		`translate|close|stop|cancel|shutdown|release|remove|delete|evict|destroy|kill|move|rename|reset|refresh|flush|ping|set|stat|` +
		`open|with)($|[A-Z])`)
)

// withWork completes the entry of a library's function that does outside work.
func (f Func) withWork(name string) Func {
	switch {
	case f.Action != Outside:
	case announcing.MatchString(name):
		f.Work = state.Announces
	case spending.MatchString(name):
		f.Work = state.Spends
	case creating.MatchString(name):
		f.Work = state.Creates
	}
	return f
}

// WorkBehind describes a method of an interface that nothing in sight implements, and behind which some unknown library
// therefore stands. The program has picked the few calls that it needs, so one that follows no convention is taken to matter.
func WorkBehind(method string) state.Work {
	return workBehind.Get(method, func() state.Work {
		if work := (Func{}).withWork(method).Work; work != state.Repeatable || repeatable.MatchString(method) {
			return work
		}
		return state.Spends
	})
}

var workBehind memo.Map[string, state.Work]
