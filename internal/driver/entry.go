package driver

import (
	"context"
	"go/types"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/suppress"
)

// entry is what the cache holds for a tracked package.
type entry struct {
	API digest
	// Types is the export data, and Code the data of the package's flow.Blob.
	Types, Code content
	HasCode     bool
	Notes       suppress.Notes
	// Found joins the results of all rules.
	Found rule.Result
}

// settle gives a tracked package its entry, from the cache or from its source.
func (a *attempt) settle(ctx context.Context, n *node) error {
	var beneath hasher
	for _, imported := range n.imports {
		beneath.digest(imported.program)
	}
	n.key = a.entryKey(n, beneath.sum())
	if cached := new(entry); a.cache.getGob(n.key, cached) {
		n.entry = cached
	}
	if n.entry == nil {
		if err := a.compute(ctx, n); err != nil || n.unjudged != nil {
			return err
		}
		if err := a.store(n); err != nil {
			return err
		}
	}
	n.api = n.entry.API
	if n.entry.HasCode && !n.project.Standard {
		beneath.digest(n.entry.Code.Hash)
		n.program = beneath.sum()
	}
	return nil
}

// entryKey leaves the code beneath a package out unless it is a root, for only a root reads that code.
func (a *attempt) entryKey(n *node, beneath digest) digest {
	key := a.typesKey(n)
	key.text("entry")
	if n.imported {
		key.text("with types") // They are costly to write, and only an importer reads them.
	}
	switch {
	case !n.followed():
	case n.project.IsRoot(n.ImportPath):
		key.text("root", a.fingerprints[n.project].settings, a.fingerprints[n.project].program)
		key.digest(beneath)
		for _, member := range n.group {
			key.text(member.ImportPath)
		}
		for _, member := range n.led() {
			key.digest(member.program)
		}
	default:
		key.text("followed", a.fingerprints[n.project].settings)
	}
	return key.sum()
}

func (a *attempt) compute(ctx context.Context, n *node) error {
	if err := a.dependencies(); err != nil {
		return err
	}
	defer a.work()()
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := loadImports(n); err != nil {
		return err
	}
	n.entry, n.fresh = new(entry), true
	if n.followed() {
		if err := a.checkAndAnalyze(ctx, n); err != nil {
			return err
		}
	} else {
		files, err := a.parseOutline(ctx, n)
		if err != nil {
			return err
		}
		n.checked = a.checkOutline(n, files)
	}
	if !a.cache.enabled() || !n.imported {
		return nil
	}
	data, err := export(n.checked)
	n.entry.API, n.entry.Types = a.apiOf(n.checked), newContent(data)
	return err
}

// store caches a computed entry. A failure is not kept, as its cause may lie outside of the key.
func (a *attempt) store(n *node) error {
	defer func() { n.entry.Types.data = nil }()
	if n.failure != nil || !a.cache.enabled() {
		return nil
	}
	if n.followed() {
		// The rules read the baseline for themselves, and another run may have written it since.
		if now, err := n.project.SettingsFingerprint(); err != nil || now != a.fingerprints[n.project].settings {
			return err
		}
	}
	if n.imported {
		a.cache.put(n.entry.Types.Hash, n.entry.Types.data)
	}
	if n.entry.HasCode {
		a.cache.put(n.entry.Code.Hash, n.entry.Code.data)
	}
	return a.cache.putGob(n.key, n.entry)
}

func loadImports(n *node) error {
	for _, imported := range n.imports {
		if _, err := imported.types(); err != nil {
			return err
		}
	}
	return nil
}

// trackedTypes returns the types of a settled package.
func (a *attempt) trackedTypes(n *node) (*types.Package, error) {
	if n.checked != nil {
		return n.checked, nil
	}
	// With its imports complete, reading a package changes none that a type checker may be looking at.
	if err := loadImports(n); err != nil {
		return nil, err
	}
	data, err := a.cache.load(n.entry.Types)
	if err != nil {
		return nil, err
	}
	return a.universe.read(n.ImportPath, data)
}

// factOf rebuilds the fact of a settled package from its own code and its imports' facts. It is nil if there is none.
func (a *attempt) factOf(n *node) (*flow.Fact, error) {
	if !n.entry.HasCode || n.project.Standard {
		return nil, nil
	}
	data, err := a.cache.load(n.entry.Code)
	if err != nil {
		return nil, err
	}
	fact := &flow.Fact{Own: flow.NewBlob(n.ImportPath, data)}
	err = eachImportedFact(n, func(_ *node, imported *flow.Fact) { fact.Imports = append(fact.Imports, imported) })
	return fact, err
}

func eachImportedFact(n *node, visit func(*node, *flow.Fact)) error {
	for _, imported := range n.imports {
		if !imported.tracked {
			continue
		}
		fact, err := imported.fact()
		if err != nil {
			return err
		}
		if fact != nil {
			visit(imported, fact)
		}
	}
	return nil
}
