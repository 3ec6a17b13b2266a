// A cache is made from a table that is itself loaded on a miss. To load another entry changes nothing.
package loadonmiss

import (
	"fmt"
	"os"
)

type Atlas struct {
	sheets map[string]*os.ProcAttr
	titles map[string]string
}

func (a *Atlas) sheet(name string) *os.ProcAttr {
	if found, ok := a.sheets[name]; ok {
		return found
	}
	found := &os.ProcAttr{Dir: name}
	a.sheets[name] = found
	return found
}

func (a *Atlas) Title(name string) string {
	if title, ok := a.titles[name]; ok {
		return title
	}
	title := fmt.Sprint(a.sheet(name))
	a.titles[name] = title
	return title
}

func (a *Atlas) Show(name string, show func(string)) { show(a.sheet(name).Dir) }
