package lower

import (
	"slices"

	"honnef.co/go/tools/go/ir"
)

// layout orders a function's blocks so that every forward edge leads onward and each loop is contiguous.
type layout struct {
	blocks  []*ir.BasicBlock
	place   []int32 // by block index; -1 for a block that nothing reaches
	loopEnd []int32 // by block index
}

func layOut(fn *ir.Function) layout {
	order := reversePostorder(fn)
	header := innermostHeaders(fn, order)
	members := make([][]*ir.BasicBlock, len(fn.Blocks)+1) // by header index + 1
	for _, b := range order {
		members[header[b.Index]+1] = append(members[header[b.Index]+1], b)
	}
	l := layout{place: slices.Repeat([]int32{-1}, len(fn.Blocks)), loopEnd: make([]int32, len(fn.Blocks))}
	var emit func([]*ir.BasicBlock)
	emit = func(blocks []*ir.BasicBlock) {
		for _, b := range blocks {
			l.place[b.Index], l.blocks = int32(len(l.blocks)), append(l.blocks, b)
			if slices.ContainsFunc(b.Preds, b.Dominates) {
				emit(members[b.Index+1])
				l.loopEnd[b.Index] = int32(len(l.blocks))
			}
		}
	}
	emit(members[0])
	return l
}

// reversePostorder keeps the arms of a branch in source order.
func reversePostorder(fn *ir.Function) []*ir.BasicBlock {
	var order []*ir.BasicBlock
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ir.BasicBlock)
	visit = func(b *ir.BasicBlock) {
		seen[b.Index] = true
		for _, next := range slices.Backward(b.Succs) {
			if !seen[next.Index] {
				visit(next)
			}
		}
		order = append(order, b)
	}
	visit(fn.Blocks[0])
	slices.Reverse(order)
	return order
}

// innermostHeaders gives, for each block, the header of the innermost loop around it, or -1.
// A header belongs to the loop around its own.
func innermostHeaders(fn *ir.Function, order []*ir.BasicBlock) []int {
	header := slices.Repeat([]int{-1}, len(fn.Blocks))
	for _, head := range slices.Backward(order) {
		pending := slices.DeleteFunc(slices.Clone(head.Preds), func(pred *ir.BasicBlock) bool { return !head.Dominates(pred) })
		for len(pending) > 0 {
			b := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			for header[b.Index] >= 0 {
				b = fn.Blocks[header[b.Index]]
			}
			if b != head {
				header[b.Index] = head.Index
				pending = append(pending, b.Preds...)
			}
		}
	}
	return header
}

// hasWorkerLoop reports whether some loop receives from a channel, or has no way out.
func (l layout) hasWorkerLoop() bool {
	for start, header := range l.blocks {
		end := int(l.loopEnd[header.Index])
		if end == 0 {
			continue
		}
		leaves := func(b *ir.BasicBlock) bool {
			return slices.ContainsFunc(b.Succs, func(next *ir.BasicBlock) bool { return !slices.Contains(l.blocks[start:end], next) })
		}
		if body := l.blocks[start:end]; slices.ContainsFunc(body, receives) || !slices.ContainsFunc(body, leaves) {
			return true
		}
	}
	return false
}

func receives(b *ir.BasicBlock) bool {
	return slices.ContainsFunc(b.Instrs, func(instr ir.Instruction) bool {
		switch instr.(type) {
		case *ir.Recv, *ir.Select:
			return true
		}
		return false
	})
}
