// The reset lies on another path than the change.

package otherbranch

import "strings"

type Path struct {
	parts  []string
	joined *string
}

func (p *Path) String() string {
	if p.joined == nil {
		joined := strings.Join(p.parts, "/")
		p.joined = &joined
	}
	return *p.joined
}

func (p *Path) Set(parts []string) {
	if len(parts) > 0 {
		p.parts = parts // want `stale value`
		return
	}
	p.parts, p.joined = nil, nil
}
