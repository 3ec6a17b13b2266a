package loopreturn

import (
	"go/ast"
	"go/token"
	"slices"
)

// An outlook is what lies between a point in the body and the next iteration.
type outlook struct {
	goesOn bool // some path gets there
	work   work // what those paths do
}

func (o outlook) or(other outlook) outlook {
	return outlook{goesOn: o.goesOn || other.goesOn, work: o.work | other.work}
}

func (o outlook) after(w work) outlook {
	if o.goesOn {
		o.work |= w
	}
	return o
}

// outlooks holds the outlook of each branching statement, once its condition is evaluated.
type outlooks struct {
	loop   *loop
	at     map[ast.Stmt]outlook
	labels map[string]outlook // of the labelled statements inside the body
}

// jumps are the outlooks of an unlabelled break and continue.
type jumps struct{ onBreak, onContinue outlook }

func newOutlooks(l *loop) *outlooks {
	o := &outlooks{loop: l, at: map[ast.Stmt]outlook{}, labels: map[string]outlook{}}
	end := outlook{goesOn: true}
	o.list(l.body.List, end, jumps{onContinue: end})
	return o
}

func (o *outlooks) list(list []ast.Stmt, next outlook, j jumps) outlook {
	for _, stmt := range slices.Backward(list) {
		next = o.before(stmt, next, j)
	}
	return next
}

func (o *outlooks) before(stmt ast.Stmt, next outlook, j jumps) outlook {
	effects := o.loop.effects
	switch s := stmt.(type) {
	case *ast.ReturnStmt:
		return outlook{}
	case *ast.BranchStmt:
		return o.jump(s, next, j)
	case *ast.BlockStmt:
		return o.list(s.List, next, j)
	case *ast.LabeledStmt:
		o.labels[s.Label.Name] = next
		return o.before(s.Stmt, next, j)
	case *ast.IfStmt:
		o.at[s] = o.list(s.Body.List, next, j).or(o.before(s.Else, next, j))
		return o.at[s].after(effects[s.Cond] | effects[s.Init])
	case *ast.SwitchStmt:
		return o.clauses(s, s.Body, next, j).after(effects[s.Tag] | effects[s.Init])
	case *ast.TypeSwitchStmt:
		return o.clauses(s, s.Body, next, j)
	case *ast.SelectStmt:
		return o.clauses(s, s.Body, next, j)
	case *ast.ForStmt, *ast.RangeStmt:
		// Even an endless inner loop counts as ending: the return may stand where its break should.
		return o.list(loopBody(s).List, next, jumps{next, next}).or(next)
	}
	return next.after(effects[stmt])
}

func (o *outlooks) jump(s *ast.BranchStmt, next outlook, j jumps) outlook {
	switch {
	case s.Tok == token.FALLTHROUGH:
		return next
	case s.Tok == token.GOTO:
		return outlook{}
	case s.Label != nil:
		if target, inside := o.labels[s.Label.Name]; inside {
			return target
		}
		return outlook{goesOn: s.Tok == token.CONTINUE}
	case s.Tok == token.BREAK:
		return j.onBreak
	}
	return j.onContinue
}

func (o *outlooks) clauses(s ast.Stmt, body *ast.BlockStmt, next outlook, j jumps) outlook {
	j.onBreak = next
	var all outlook
	exhaustive := false
	for _, stmt := range body.List {
		switch clause := stmt.(type) {
		case *ast.CaseClause:
			exhaustive = exhaustive || clause.List == nil
			all = all.or(o.list(clause.Body, next, j))
		case *ast.CommClause:
			exhaustive = true
			all = all.or(o.list(clause.Body, next, j).after(o.loop.effects[clause.Comm]))
		}
	}
	if !exhaustive {
		all = all.or(next)
	}
	o.at[s] = all
	return all
}
