// A caller who finds no entry gets an answer too, so the entry is not used up.

package hadagain

import "sync"

type Drafts struct{ texts sync.Map }

func (d *Drafts) Pop(id string, force bool) any {
	text, ok := d.texts.Load(id)
	if ok || force {
		d.texts.Delete(id)
	}
	return text
}
