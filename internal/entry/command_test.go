package entry

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/racevet/racevet/internal/trace"
)

func TestMarkOneOffs(t *testing.T) {
	for name, c := range map[string]struct {
		// child is what the command "serve" starts.
		child trace.Entry
		want  []string
	}{
		"a handler makes a server":       {trace.Entry{Kind: trace.Request, Recurs: true}, []string{"import", "importer"}},
		"a worker's loop makes a server": {trace.Entry{Kind: trace.Background, Lasts: true}, []string{"import", "importer"}},
		"with no server, commands race":  {trace.Entry{Kind: trace.Background}, nil},
		"an inferred handler is no sign": {trace.Entry{Kind: trace.Request, Recurs: true, Inferred: true}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			main := &trace.Entry{Name: "main"}
			serve := &trace.Entry{Name: "serve", Parent: main, Command: true}
			load := &trace.Entry{Name: "import", Parent: main, Command: true}
			importer := &trace.Entry{Name: "importer", Kind: trace.Background, Parent: load, Repeats: true}
			ofBoth := &trace.Entry{Name: "of both", Kind: trace.Background, Parent: load, Others: []*trace.Entry{serve}}
			c.child.Parent = serve
			entries := []*trace.Entry{main, serve, load, importer, ofBoth, &c.child}

			MarkOneOffs(entries)

			var oneOffs []string
			for _, e := range entries {
				if e.OneOff {
					oneOffs = append(oneOffs, e.Name)
				}
			}
			assert.Equal(t, c.want, oneOffs)
		})
	}
}
