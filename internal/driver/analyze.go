package driver

import (
	"errors"
	"fmt"
	"go/types"
	"os"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/suppress"
)

// passes runs each analyzer at most once over a package that compiles. Their only fact is the package fact *flow.Fact.
type passes struct {
	attempt  *attempt
	node     *node
	base     analysis.Pass
	outcomes map[*analysis.Analyzer]outcome
	// imported holds the facts of its imports, by import path.
	imported map[string]*flow.Fact
	own      *flow.Fact
	// remember caches what the rules have found in the package's program. It is nil if there is nothing to cache.
	remember func() error
}

type outcome struct {
	result any
	err    error
}

func (a *attempt) newPasses(n *node, base analysis.Pass) (*passes, error) {
	p := &passes{attempt: a, node: n, outcomes: map[*analysis.Analyzer]outcome{}, imported: map[string]*flow.Fact{}}
	base.ExportPackageFact, base.ImportPackageFact, base.AllPackageFacts = p.exportFact, p.importFact, p.allFacts
	base.Report = func(analysis.Diagnostic) {} // The results say more.
	base.ReadFile = os.ReadFile
	if n.Module != nil && !n.Goroot {
		base.Module = &analysis.Module{Path: n.Module.Path, Version: n.Module.Version, GoVersion: n.goVersion(), Main: n.Module.Main}
	}
	p.base, n.entry.Notes = base, *suppress.Read(&base)
	if n.project.Standard {
		return p, nil
	}
	return p, eachImportedFact(n, func(from *node, fact *flow.Fact) { p.imported[from.ImportPath] = fact })
}

func (p *passes) exportFact(fact analysis.Fact) {
	p.own = fact.(*flow.Fact)
	p.node.entry.Code, p.node.entry.HasCode = newContent(p.own.Own.Data), true
}

func (p *passes) importFact(pkg *types.Package, into analysis.Fact) bool {
	fact := p.imported[pkg.Path()]
	if pkg == p.base.Pkg {
		fact = p.own
	}
	if fact != nil {
		*into.(*flow.Fact) = *fact
	}
	return fact != nil
}

func (p *passes) allFacts() (facts []analysis.PackageFact) {
	for _, pkg := range p.base.Pkg.Imports() {
		if fact := p.imported[pkg.Path()]; fact != nil {
			facts = append(facts, analysis.PackageFact{Package: pkg, Fact: fact})
		}
	}
	return facts
}

// runAll adds what some analyzers find to the package's entry.
func (p *passes) runAll(analyzers []*analysis.Analyzer) error {
	n := p.node
	defer project.Bind(p.base.Pkg, n.project)()
	for _, analyzer := range analyzers {
		result, err := p.run(analyzer)
		if errors.Is(err, errEvicted) {
			return err
		}
		if err != nil && n.failure == nil {
			n.failure = &failure{reason: err.Error(), inAnalyzer: true}
		}
		if found, ok := result.(*rule.Result); ok && found != nil {
			all := &n.entry.Found
			all.Add(found)
			// Each rule that judges the program repeats these.
			if found.Unmatched != nil {
				all.Unmatched = found.Unmatched
			}
		}
	}
	n.entry.Found.Compact()
	if p.remember == nil || n.failure != nil {
		return nil
	}
	return p.remember()
}

func (p *passes) run(analyzer *analysis.Analyzer) (result any, err error) {
	if known, ok := p.outcomes[analyzer]; ok {
		return known.result, known.err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: internal error: %v", analyzer.Name, cause)
		}
		p.outcomes[analyzer] = outcome{result, err}
	}()
	switch analyzer {
	case engine.Analyzer:
		return p.trace()
	case rule.Judging:
		return p.judgement()
	}
	pass := p.base
	pass.Analyzer, pass.ResultOf = analyzer, map[*analysis.Analyzer]any{}
	for _, required := range analyzer.Requires {
		if pass.ResultOf[required], err = p.run(required); err != nil {
			return nil, err
		}
	}
	return analyzer.Run(&pass)
}
