// A method that also adds to a list registers something, and is no getter.

package registers

type Menu struct {
	prefix, home string
	routes       []string
}

func (m *Menu) Home() string {
	if m.home == "" {
		m.home = m.prefix + "/home"
		m.routes = append(m.routes, "home")
	}
	return m.home
}

func (m *Menu) SetPrefix(prefix string) { m.prefix = prefix }
