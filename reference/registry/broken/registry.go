// Package broken is the type registry with three faults: lazyinit, stalecache and deferstate.
// Every memory access is locked or atomic.
package broken

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/racevet/racevet/reference/registry"
)

// Registry implements registry.Registry.
type Registry struct {
	source   registry.Source
	loaded   atomic.Bool
	captions atomic.Pointer[captionTable]

	mu        sync.Mutex
	own       map[string][]string
	parents   map[string]string
	inherited map[string][]string
}

// New returns an empty registry.
func New(source registry.Source) *Registry {
	return &Registry{source: source, parents: map[string]string{}}
}

// Load replaces the definitions with the source's.
func (r *Registry) Load(ctx context.Context) error {
	defer r.loaded.Store(true) // fault: deferstate
	defs, err := r.source.Definitions(ctx)
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.own, r.parents = defs.Fields, map[string]string{}
	maps.Copy(r.parents, defs.Parents)
	r.inherited = nil
	r.captions.Store(nil)
	return nil
}

// Loaded reports whether Load has run.
func (r *Registry) Loaded() bool { return r.loaded.Load() }

// SetParent makes a type inherit from another.
func (r *Registry) SetParent(name, parent string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.parents[name] = parent // fault: stalecache
	r.captions.Store(nil)
}

// Fields lists a type's own and inherited fields.
func (r *Registry) Fields(name string) []string { return slices.Clone(r.allFields()[name]) }

func (r *Registry) allFields() map[string][]string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.inherited == nil {
		r.inherited = registry.Inherit(r.own, r.parents)
	}
	return r.inherited
}

// Caption returns the text to show for a field, if the type has that field.
func (r *Registry) Caption(ctx context.Context, field registry.FieldID) (string, bool) {
	return r.allCaptions(ctx).get(field)
}

func (r *Registry) allCaptions(ctx context.Context) *captionTable {
	if table := r.captions.Load(); table != nil {
		return table
	}
	fields := registry.FieldIDs(r.allFields())
	table := &captionTable{text: map[registry.FieldID]string{}}
	r.captions.Store(table) // fault: lazyinit
	for _, field := range fields {
		table.set(field, r.source.Translate(ctx, field))
	}
	return table
}

// captionTable locks each access, which satisfies the race detector and cures nothing.
type captionTable struct {
	mu   sync.RWMutex
	text map[registry.FieldID]string
}

func (t *captionTable) get(field registry.FieldID) (string, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	caption, ok := t.text[field]
	return caption, ok
}

func (t *captionTable) set(field registry.FieldID, caption string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text[field] = caption
}
