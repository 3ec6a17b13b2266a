// A hook is told of data that a failure has not stored. The other calls close a bracket, or pass the outcome on.

package hook

type Gate interface {
	Enter()
	Leave()
}

type Bus interface{ Publish(topic, outcome string) }

type Menu struct {
	OnLoad func()
	Gate   Gate
	Bus    Bus
	dishes []string
}

func (m *Menu) Load(read func() ([]string, error)) error {
	defer m.OnLoad() // want "calls OnLoad"
	dishes, err := read()
	if err != nil {
		return err
	}
	m.dishes = dishes
	return nil
}

func (m *Menu) Reload(read func() ([]string, error)) error {
	m.Gate.Enter()
	defer m.Gate.Leave()
	outcome := "failed"
	defer func() { m.Bus.Publish("menu", outcome) }()
	dishes, err := read()
	if err != nil {
		return err
	}
	m.dishes, outcome = dishes, "loaded"
	return nil
}
