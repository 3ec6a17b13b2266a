package rule

// Comments, settings and the baseline apply to each place of a finding by itself. The finding is reported at
// the first place that is left, so one accepted caller of a faulty function does not hide the next.

import (
	"slices"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/suppress"
)

// complete gives a rule's findings its name, a level and their plain words, and joins those that repeat.
func complete(name string, findings []finding.Finding) []finding.Finding {
	findings = slices.Clone(findings)
	for i := range findings {
		findings[i] = findings[i].Plain()
		f := &findings[i]
		switch f.Rule = name; {
		case f.Level != "":
		case f.Damage.Severe():
			f.Level = finding.Error
		default:
			f.Level = finding.Warning
		}
	}
	return finding.Merge(findings)
}

// sift sorts the places of a rule's findings into those to report, to count as silenced or accepted, and to drop.
func (s *scope) sift(name string, findings []finding.Finding) *Result {
	result := &Result{StoreCalls: s.storeCalls, Unmatched: s.unmatched, Ignores: s.ignores()}
	findings = complete(name, findings)
	open, silenced := s.silence(name, findings)
	result.Silenced = append(silenced, s.silencedIfStrict(name, result.Ignores, silenced)...)

	// The baseline comes before the choice of damage and level, so that pruning keeps what those hide.
	accepted, fresh := s.accept(name, open), map[finding.Identity]bool{}
	for _, p := range open {
		if accepted[p.Identity()] {
			result.Accepted = append(result.Accepted, p)
		} else {
			fresh[p.Identity()] = true
		}
	}
	settings := s.project.Config
	findings = finding.Narrow(findings, func(p finding.Place) bool { return fresh[p.Identity()] && settings.Wants(p.Damage) })
	result.Findings = slices.DeleteFunc(findings, func(f finding.Finding) bool { return !settings.WantsLevel(f.Level) })
	return result
}

// silence parts the places that can be reported by whether a comment covers them.
// The comment may name the rule of the place, or that of the finding which it has joined.
func (s *scope) silence(name string, findings []finding.Finding) (open, silenced []finding.Place) {
	for _, f := range findings {
		for _, p := range f.Places() {
			switch notes := s.notes[p.Pos.Package]; {
			case !s.reportsIn(p.Pos):
			case notes.Silences(p.Rule, p.Pos):
				silenced = append(silenced, p)
			case notes.Silences(name, p.Pos):
				p.Rule = name
				silenced = append(silenced, p)
			default:
				open = append(open, p)
			}
		}
	}
	return open, silenced
}

// silencedIfStrict finds what the comments that silence nothing would silence under -strict. Such a comment is not unused.
// The program is judged again only if there is one.
func (s *scope) silencedIfStrict(name string, ignores []suppress.Ignore, silenced []finding.Place) []finding.Place {
	idle := &suppress.Notes{}
	for _, ignore := range ignores {
		if slices.Contains(ignore.Rules, name) && !ignore.SilencesAny(name, silenced) {
			idle.Ignores = append(idle.Ignores, ignore)
		}
	}
	if len(idle.Ignores) == 0 || s.program == nil || s.project.Config.Strict {
		return nil
	}
	_, silenced = s.silence(name, s.program.Ask(Question{Rule: name, Strict: true}))
	return slices.DeleteFunc(silenced, func(p finding.Place) bool { return !idle.Silences(name, p.Pos) })
}

func (s *scope) accept(name string, open []finding.Place) map[finding.Identity]bool {
	if len(open) == 0 {
		return nil
	}
	for _, other := range s.baseline.Contenders(name) {
		contending, _ := s.silence(other, s.program.Ask(Question{Rule: other}))
		open = slices.Concat(open, contending)
	}
	return s.baseline.Accepts(open, s.project.Dir)
}
