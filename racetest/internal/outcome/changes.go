// Package outcome describes what an order left behind, and compares that with what another order left.
package outcome

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Role is what a store's schema says of a field.
type Role int

// The roles.
const (
	Plain     Role = iota
	Serial         // the store numbers it
	Reference      // it may hold another record's number
)

// Field is a column of a row, or a part of a Redis key.
type Field struct {
	Name, Value string
	Role        Role
}

// Record is a row, or an element of a Redis key.
type Record struct {
	// Kind is the table, or the key's type.
	Kind   string
	Fields []Field
}

func (r Record) String() string {
	var fields []string
	for _, f := range r.Fields {
		fields = append(fields, f.Name+"="+f.Value)
	}
	return r.Kind + "(" + strings.Join(fields, ", ") + ")"
}

// Reader returns the content of one table or key.
type Reader func(context.Context) ([]Record, error)

// Changes are the records that an order has removed and added. An update is one of each.
type Changes struct{ Removed, Added []Record }

// Watcher finds the changes to the tables and keys that an order writes.
type Watcher struct {
	mu      sync.Mutex
	watched []watched
}

type watched struct {
	key    string
	read   Reader
	before []Record
}

// Watch reads a table or key, if it is the first time.
func (w *Watcher) Watch(ctx context.Context, key string, read Reader) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if slices.ContainsFunc(w.watched, func(old watched) bool { return old.key == key }) {
		return nil
	}
	before, err := read(ctx)
	if err == nil {
		w.watched = append(w.watched, watched{key, read, before})
	}
	return err
}

// Changes reads all that is watched again.
func (w *Watcher) Changes(ctx context.Context) (Changes, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var changes Changes
	for _, source := range w.watched {
		after, err := source.read(ctx)
		if err != nil {
			return changes, fmt.Errorf("read the stored state: %w", err)
		}
		changes.Removed = append(changes.Removed, subtract(source.before, after)...)
		changes.Added = append(changes.Added, subtract(after, source.before)...)
	}
	return changes, nil
}

func subtract(from, records []Record) []Record {
	counts := map[string]int{}
	for _, r := range records {
		counts[r.String()]++
	}
	return slices.DeleteFunc(slices.Clone(from), func(r Record) bool {
		text := r.String()
		counts[text]--
		return counts[text] >= 0
	})
}

// Lines spells the changes, sorted, as a diff does.
func (c Changes) Lines() []string {
	var lines []string
	for i, records := range [][]Record{c.Removed, c.Added} {
		for _, r := range records {
			lines = append(lines, "-+"[i:i+1]+" "+r.String())
		}
	}
	slices.SortStableFunc(lines, func(a, b string) int {
		kindA, _, _ := strings.Cut(a[1:], "(")
		kindB, _, _ := strings.Cut(b[1:], "(")
		return strings.Compare(kindA, kindB)
	})
	return lines
}
