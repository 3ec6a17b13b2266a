package link

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
)

// ForwardsTo is the method of one of its fields to which a method only passes its arguments on, or else nil:
//
//	func (s *postgres) Find(id int) (*User, error) { return s.common.Find(id) }
func (f *Function) ForwardsTo() (target *Function) {
	if !f.Method || f.Size > LightWeight {
		return nil
	}
	for i := range f.Body().Instrs {
		switch in := &f.Body().Instrs[i]; in.Op {
		case flow.FieldAddr, flow.FieldOf, flow.Load, flow.Extract, flow.Jump, flow.Return:
		case flow.Alloc, flow.Store: // a receiver that is no pointer is kept in a variable
			if f.Writes {
				return nil
			}
		case flow.Call:
			c := f.calleeOf(in)
			if target != nil || c == nil || c.Fn == nil || !c.Fn.Method || !f.passesInputs(in.Args[2:]) {
				return nil
			}
			target = c.Fn
		default:
			return nil
		}
	}
	return target
}

// passesInputs reports whether some arguments are the method's own, in order.
func (f *Function) passesInputs(args []flow.Ref) bool {
	own := make([]flow.Ref, len(f.Inputs()))
	for i := range own {
		own[i] = flow.Ref(i + 1)
	}
	return slices.Equal(args, own)
}
