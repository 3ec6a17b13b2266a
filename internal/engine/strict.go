package engine

import "sync"

type strictView struct{ *Program }

// Strictly gives the program as -strict would. The traces do not depend on that setting, so the two share them.
func (p *Program) Strictly() *Program {
	if p.Config.Strict {
		return p
	}
	return Once(p, func(p *Program) strictView {
		view, settings := *p, *p.Config
		settings.Strict = true
		view.Config, view.derived = &settings, new(sync.Map)
		return strictView{&view}
	}).Program
}
