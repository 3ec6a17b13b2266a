// Options set the input only while the value is under construction.

package options

type Greeter struct {
	name string
	line string
}

type option func(*Greeter)

func named(name string) option { return func(g *Greeter) { g.name = name } }

func New(name string) *Greeter {
	g := &Greeter{}
	for _, apply := range []option{named(name)} {
		apply(g)
	}
	return g
}

func (g *Greeter) Line() string {
	if g.line == "" {
		g.line = "hello, " + g.name
	}
	return g.line
}

func (g *Greeter) With(name string) *Greeter {
	other := new(Greeter)
	other.name = g.name + name
	return other
}
