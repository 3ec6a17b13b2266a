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

// analyze runs the analyzers over a package that compiles. Their only fact is the package fact *flow.Fact.
func (a *attempt) analyze(n *node, base analysis.Pass) error {
	imported := map[string]*flow.Fact{}
	if !n.project.Standard {
		if err := eachImportedFact(n, func(from *node, fact *flow.Fact) { imported[from.ImportPath] = fact }); err != nil {
			return err
		}
	}
	var own *flow.Fact
	base.ExportPackageFact = func(fact analysis.Fact) { own = fact.(*flow.Fact) }
	base.ImportPackageFact = func(pkg *types.Package, into analysis.Fact) bool {
		fact := imported[pkg.Path()]
		if pkg == base.Pkg {
			fact = own
		}
		if fact != nil {
			*into.(*flow.Fact) = *fact
		}
		return fact != nil
	}
	base.AllPackageFacts = func() (facts []analysis.PackageFact) {
		for _, pkg := range base.Pkg.Imports() {
			if fact := imported[pkg.Path()]; fact != nil {
				facts = append(facts, analysis.PackageFact{Package: pkg, Fact: fact})
			}
		}
		return facts
	}
	base.Report = func(analysis.Diagnostic) {} // The results say more.
	base.ReadFile = os.ReadFile
	if n.Module != nil && !n.Goroot {
		base.Module = &analysis.Module{Path: n.Module.Path, Version: n.Module.Version, GoVersion: n.goVersion(), Main: n.Module.Main}
	}
	defer project.Bind(base.Pkg, n.project)()

	passes := passes{base, engineFor(n), map[*analysis.Analyzer]outcome{}}
	for _, analyzer := range a.options.Analyzers {
		result, err := passes.run(analyzer)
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
	n.entry.Notes = *suppress.Read(&base)
	if own != nil {
		n.entry.Code, n.entry.HasCode = newContent(append([]byte{}, own.Own.Data...)), true
	}
	return nil
}

// passes runs each analyzer at most once over one package.
type passes struct {
	base      analysis.Pass
	runEngine func(*analysis.Pass) (any, error)
	outcomes  map[*analysis.Analyzer]outcome
}

type outcome struct {
	result any
	err    error
}

func (p passes) run(analyzer *analysis.Analyzer) (result any, err error) {
	if known, ok := p.outcomes[analyzer]; ok {
		return known.result, known.err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: internal error: %v", analyzer.Name, cause)
		}
		p.outcomes[analyzer] = outcome{result, err}
	}()
	pass := p.base
	pass.Analyzer, pass.ResultOf = analyzer, map[*analysis.Analyzer]any{}
	for _, required := range analyzer.Requires {
		if pass.ResultOf[required], err = p.run(required); err != nil {
			return nil, err
		}
	}
	if analyzer == engine.Analyzer {
		return p.runEngine(&pass)
	}
	return analyzer.Run(&pass)
}
