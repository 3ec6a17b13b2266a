// Package fixed is the type registry done right.
package fixed

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/racevet/racevet/reference/registry"
)

// Registry implements registry.Registry. It never calls its source while it holds its mutex.
type Registry struct {
	source registry.Source

	mu      sync.Mutex
	loaded  bool
	own     map[string][]string
	parents map[string]string

	// The derived maps are complete when stored, and never change afterwards.
	revision  int
	inherited map[string][]string
	captions  map[registry.FieldID]string
}

// New returns an empty registry.
func New(source registry.Source) *Registry {
	return &Registry{source: source, parents: map[string]string{}}
}

// Load replaces the definitions with the source's. Only a load that succeeds is announced.
func (r *Registry) Load(ctx context.Context) error {
	defs, err := r.source.Definitions(ctx)
	if err != nil {
		return err
	}
	parents := map[string]string{}
	maps.Copy(parents, defs.Parents)

	r.mu.Lock()
	defer r.mu.Unlock()
	r.own, r.parents = defs.Fields, parents
	r.resetDerived()
	r.loaded = true
	return nil
}

// Loaded reports whether a load has succeeded.
func (r *Registry) Loaded() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.loaded
}

// SetParent makes a type inherit from another.
func (r *Registry) SetParent(name, parent string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.parents[name] = parent
	r.resetDerived()
}

// resetDerived needs r.mu. The new revision stops a build in progress from publishing.
func (r *Registry) resetDerived() {
	r.revision++
	r.inherited, r.captions = nil, nil
}

// Fields lists a type's own and inherited fields.
func (r *Registry) Fields(name string) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.allFields()[name])
}

// allFields needs r.mu.
func (r *Registry) allFields() map[string][]string {
	if r.inherited == nil {
		r.inherited = registry.Inherit(r.own, r.parents)
	}
	return r.inherited
}

// Caption returns the text to show for a field, if the type has that field.
func (r *Registry) Caption(ctx context.Context, field registry.FieldID) (string, bool) {
	caption, ok := r.allCaptions(ctx)[field]
	return caption, ok
}

func (r *Registry) allCaptions(ctx context.Context) map[registry.FieldID]string {
	r.mu.Lock()
	cached, fields, revision := r.captions, r.allFields(), r.revision
	r.mu.Unlock()
	if cached != nil {
		return cached
	}

	built := map[registry.FieldID]string{}
	for _, field := range registry.FieldIDs(fields) {
		built[field] = r.source.Translate(ctx, field)
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	// A cancelled caller may have got poor translations, which others must not inherit.
	if r.revision == revision && ctx.Err() == nil {
		r.captions = built
	}
	return built
}
