package proofs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/racetest"
	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/registry"
	"github.com/racevet/racevet/reference/registry/broken"
	"github.com/racevet/racevet/reference/registry/fixed"
)

func registryProofs() []Proof {
	forms := func(trial func(context.Context, registry.Registry) (Trial, error)) []Form {
		form := func(name string, build func() registry.Registry) Form {
			return Form{Name: name, Scenario: func(*site.Site) Scenario {
				return Scenario{
					Faults: racetest.FailCall,
					Setup:  func(ctx context.Context) (Trial, error) { return trial(ctx, build()) },
				}
			}}
		}
		return []Form{
			form("broken.Registry", func() registry.Registry { return broken.New(steppingSource{}) }),
			form("fixed.Registry", func() registry.Registry { return fixed.New(steppingSource{}) }),
		}
	}
	return []Proof{{
		Name:      "lazyinit",
		Situation: "Two requests are the first to ask for the caption of an inherited field.",
		Invariant: "Both get it.",
		Forms:     forms(firstCaptions),
	}, {
		Name:      "stalecache",
		Situation: "One request reads a type's fields, while another gives the type a parent.",
		Invariant: "Afterwards the type has the parent's field, and its caption.",
		Forms:     forms(newParent),
	}, {
		Name:      "stalecache/mid-build",
		Situation: "One request builds the captions, while another gives a type a parent.",
		Invariant: "Afterwards the type has the parent's field, and its caption.",
		Forms:     forms(newParentMidBuild)[1:], // The broken form would show two faults at once.
	}, {
		Name:      "deferstate",
		Situation: "The registry loads from a source that may fail, while a request waits for it to be ready.",
		Invariant: "A registry that says it is loaded has its types.",
		Forms:     forms(failingLoad),
	}}
}

// steppingSource defines three types, of which invoice inherits from document. Each call is a step.
type steppingSource struct{}

func (steppingSource) Definitions(ctx context.Context) (registry.Definitions, error) {
	if err := racetest.Call(ctx, "Load reads the definitions"); err != nil {
		return registry.Definitions{}, err
	}
	return registry.Definitions{
		Fields:  map[string][]string{"document": {"title"}, "invoice": {"total"}, "memo": {"body"}},
		Parents: map[string]string{"invoice": "document"},
	}, nil
}

func (steppingSource) Translate(ctx context.Context, id registry.FieldID) string {
	racetest.Step(ctx, fmt.Sprintf("translates %s.%s for the cache", id.Type, id.Field))
	return strings.ToUpper(id.Field)
}

func askCaption(ctx context.Context, types registry.Registry, id registry.FieldID) bool {
	racetest.Step(ctx, fmt.Sprintf("Caption(%s.%s)", id.Type, id.Field))
	caption, ok := types.Caption(ctx, id)
	racetest.Note(ctx, fmt.Sprintf("gets %q, %t", caption, ok))
	return ok
}

func askFields(ctx context.Context, types registry.Registry, name string) []string {
	racetest.Step(ctx, "Fields("+name+")")
	fields := types.Fields(name)
	racetest.Note(ctx, fmt.Sprint("gets ", fields))
	return fields
}

func firstCaptions(ctx context.Context, types registry.Registry) (Trial, error) {
	var found [2]bool
	ask := func(i int) func(context.Context) error {
		return func(ctx context.Context) error {
			found[i] = askCaption(ctx, types, registry.FieldID{Type: "invoice", Field: "title"})
			return nil
		}
	}
	return Trial{A: ask(0), B: ask(1), Check: func(context.Context, Ending) (string, error) {
		if !found[0] || !found[1] {
			return "a request read the half-built cache, and was told that invoice has no title", nil
		}
		return "", nil
	}}, types.Load(ctx)
}

func newParent(ctx context.Context, types registry.Registry) (Trial, error) {
	return Trial{
		A: func(ctx context.Context) error {
			askFields(ctx, types, "memo")
			return nil
		},
		B: func(ctx context.Context) error {
			racetest.Step(ctx, "SetParent(memo, document)")
			types.SetParent("memo", "document")
			return nil
		},
		Check: func(ctx context.Context, _ Ending) (string, error) {
			_, captioned := types.Caption(ctx, registry.FieldID{Type: "memo", Field: "title"})
			if fields := types.Fields("memo"); !slices.Contains(fields, "title") || !captioned {
				return fmt.Sprintf("memo inherits from document, and its cached fields are still %v", fields), nil
			}
			return "", nil
		},
	}, types.Load(ctx)
}

// newParentMidBuild is newParent with a reader that builds the captions, step by step.
func newParentMidBuild(ctx context.Context, types registry.Registry) (Trial, error) {
	trial, err := newParent(ctx, types)
	trial.A = func(ctx context.Context) error {
		askCaption(ctx, types, registry.FieldID{Type: "memo", Field: "body"})
		return nil
	}
	return trial, err
}

func failingLoad(_ context.Context, types registry.Registry) (Trial, error) {
	misled := false
	return Trial{
		A: types.Load,
		B: func(ctx context.Context) error {
			racetest.Step(ctx, "Loaded()")
			loaded := types.Loaded()
			racetest.Note(ctx, fmt.Sprint("gets ", loaded))
			misled = loaded && len(askFields(ctx, types, "invoice")) == 0
			return nil
		},
		Check: func(_ context.Context, ending Ending) (string, error) {
			if misled {
				return "the failed load was announced, and a request was told that invoice has no fields", nil
			}
			if ending.A == nil && !types.Loaded() {
				return "the load succeeded, and was not announced", nil
			}
			return "", nil
		},
	}, nil
}
