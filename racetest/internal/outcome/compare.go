package outcome

// Two runs of even the same order differ in generated ids and times. These are set aside as follows.
//
//   - Times match if they are no further apart than the runs were.
//   - A number that a store gave to a new row matches any other such number, but only where an id could stand.
//   - Each serial order runs twice. A place whose word changes between the two holds generated values, and a word that
//     occurs in both is a constant wherever it stands. So a fixture's UUID is compared, and a fresh one is not.
//   - Generated words in answers are numbered, so "both got the same token" differs from "each got its own".

import (
	"fmt"
	"slices"
	"time"
)

// clockSlack allows for times that are rounded to seconds, and for a server's clock.
const clockSlack = 2 * time.Second

// Outcome is what the callers were told, and what the stores keep.
type Outcome struct {
	// Answers holds only those that are to be compared, in the actors' order.
	Answers []string
	Changes Changes
}

// Comparer tells whether two outcomes are the same.
type Comparer struct {
	began    time.Time
	constant map[string]bool // by text
	varying  map[string]bool // by place
}

// NewComparer must be called before the first run.
func NewComparer() *Comparer {
	return &Comparer{began: time.Now(), constant: map[string]bool{}, varying: map[string]bool{}}
}

// records returns the outcome as words: first the answers, and then the changes.
func (o Outcome) records() [][]word {
	var all [][]word
	for _, answer := range o.Answers {
		all = append(all, Record{Kind: "answer", Fields: []Field{{Value: answer}}}.words())
	}
	for i, records := range [][]Record{o.Changes.Removed, o.Changes.Added} {
		for _, r := range records {
			all = append(all, append(r.words(), word{text: "-+"[i : i+1]}))
		}
	}
	return all
}

// Learn takes two outcomes of one order, and reports whether they differ only in what may be generated.
func (c *Comparer) Learn(first, second Outcome) bool {
	a, b := slices.Concat(first.records()...), slices.Concat(second.records()...)
	for _, pair := range [][2][]word{{a, b}, {b, a}} {
		texts, placed := map[string]bool{}, map[[2]string]bool{}
		for _, w := range pair[1] {
			texts[w.text], placed[[2]string{w.place, w.text}] = true, true
		}
		for _, w := range pair[0] {
			// A short number under a name like "count" is no id. If it changes, the set-up has not reset it.
			amount := w.numeric() && !w.mayBeID() && len(w.text) < 6
			if texts[w.text] && !w.numeric() {
				c.constant[w.text] = true
			}
			if !placed[[2]string{w.place, w.text}] && !amount && w.at.IsZero() {
				c.varying[w.place] = true
			}
		}
	}
	return c.Same(first, second)
}

// Same reports whether two outcomes differ only in generated ids and times.
func (c *Comparer) Same(a, b Outcome) bool {
	slack := time.Since(c.began) + clockSlack
	alike := func(x, y []word) bool {
		return slices.EqualFunc(x, y, func(v, w word) bool {
			if !v.at.IsZero() && !w.at.IsZero() {
				return v.at.Sub(w.at).Abs() <= slack
			}
			return v.text == w.text || (v.generated && w.generated) || (v.serial && w.serial)
		})
	}
	a.Changes, b.Changes = a.Changes.withoutTouches(alike), b.Changes.withoutTouches(alike)
	left, right := c.marked(a), c.marked(b)
	if len(left) != len(right) || len(a.Answers) != len(b.Answers) {
		return false
	}
	n := len(a.Answers)
	return slices.EqualFunc(left[:n], right[:n], alike) && pairUp(left[n:], right[n:], alike)
}

// withoutTouches drops the updates that only set a time to now. With a coarse clock, they show in some runs and not in others.
func (c Changes) withoutTouches(alike func(x, y []word) bool) Changes {
	kept := Changes{Added: slices.Clone(c.Added)}
	var added [][]word
	for _, r := range c.Added {
		added = append(added, r.words())
	}
	for _, r := range c.Removed {
		before := r.words()
		if i := slices.IndexFunc(added, func(after []word) bool { return alike(before, after) }); i >= 0 {
			kept.Added, added = slices.Delete(kept.Added, i, i+1), slices.Delete(added, i, i+1)
		} else {
			kept.Removed = append(kept.Removed, r)
		}
	}
	return kept
}

// marked returns the outcome's words, with the generated ones marked or numbered.
func (c *Comparer) marked(o Outcome) [][]word {
	records, serials := o.records(), o.Changes.newSerials()
	numbers := map[string]string{}
	for i, words := range records {
		for j := range words {
			w := &words[j]
			if !w.at.IsZero() || w.place == "" {
				continue
			}
			if w.numeric() {
				w.serial = w.mayBeID() && serials[w.text]
				w.generated = c.varying[w.place] && (w.mayBeID() || len(w.text) >= 6)
				continue
			}
			w.generated = !c.constant[w.text] && (c.varying[w.place] || w.looksRandom())
			if w.generated && i < len(o.Answers) && numbers[w.text] == "" {
				numbers[w.text] = fmt.Sprint("generated ", len(numbers))
			}
			if number := numbers[w.text]; number != "" {
				w.text, w.generated = number, false
			}
		}
	}
	return records
}

// newSerials returns the numbers that the stores gave to new rows.
func (c Changes) newSerials() map[string]bool {
	old, fresh := map[[2]string]bool{}, map[string]bool{}
	for i, r := range slices.Concat(c.Removed, c.Added) {
		for _, f := range r.Fields {
			switch key := [2]string{r.Kind, f.Value}; {
			case f.Role != Serial:
			case i < len(c.Removed):
				old[key] = true
			case !old[key]:
				fresh[f.Value] = true
			}
		}
	}
	return fresh
}

// pairUp reports whether each record has a partner of its own. Being alike is not transitive, so this is a
// bipartite matching, by augmenting paths.
func pairUp(left, right [][]word, alike func(x, y []word) bool) bool {
	partner := slices.Repeat([]int{-1}, len(right))
	var place func(i int, tried []bool) bool
	place = func(i int, tried []bool) bool {
		for offset := range right {
			j := (i + offset) % len(right) // The partner is most often at the same index.
			if tried[j] || !alike(left[i], right[j]) {
				continue
			}
			if tried[j] = true; partner[j] < 0 || place(partner[j], tried) {
				partner[j] = i
				return true
			}
		}
		return false
	}
	for i := range left {
		if !place(i, make([]bool, len(right))) {
			return false
		}
	}
	return true
}
