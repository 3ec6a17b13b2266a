// A cache is made from a table that is itself loaded on a miss. To load another entry changes nothing.
package loadonmiss

import "os"

type page struct{ text string }

type Atlas struct {
	sheets map[string]*page
	titles map[string]string
}

func (a *Atlas) sheet(name string) *page {
	if found, ok := a.sheets[name]; ok {
		return found
	}
	found := &page{os.Getenv(name)}
	a.sheets[name] = found
	return found
}

func (a *Atlas) Title(name string) string {
	if title, ok := a.titles[name]; ok {
		return title
	}
	title := "# " + a.sheet(name).text
	a.titles[name] = title
	return title
}

func (a *Atlas) Show(name string, show func(string)) { show(a.sheet(name).text) }
