// A result that is a literal of the usual type may still tell of a refusal.

package otherliteral

type outcome struct {
	status  int
	message string
}

type label struct{ name string }

type store interface{ Create(label) error }

func Add(s store, labels []label) outcome {
	for _, l := range labels {
		if l.name == "" {
			return outcome{400, "a label needs a name"}
		}
		s.Create(l)
	}
	return outcome{200, "added"}
}
