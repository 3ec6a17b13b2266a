// Package liquibase restates Liquibase's changelogs in XML, YAML and JSON as SQL, as far as they bear on keys.
package liquibase

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// IsChangelog reports whether a file that starts so is a changelog.
func IsChangelog(start []byte) bool { return bytes.Contains(start, []byte("databaseChangeLog")) }

// Change is one change of a change set.
type Change struct {
	// Root is the changelog through which it is run.
	Root, SQL string
	// DBMS lists the databases that it is limited to, as the changelog spells them.
	DBMS string
}

// Result is what a project's changelogs do.
type Result struct {
	// Changes is in the order in which Liquibase applies them.
	Changes []Change
	// Included holds the files that are run only as part of another.
	Included map[string]bool
	// Broken says of each changelog that could not be read why.
	Broken map[string]error
}

// Read follows the changelogs that no other includes. texts gives their content, and that of the .sql files, by slash path.
func Read(changelogs []string, texts map[string]string) Result {
	r := &reader{Result: Result{Included: map[string]bool{}, Broken: map[string]error{}}, texts: texts, parsed: map[string]element{}}
	if len(changelogs) == 0 {
		return r.Result
	}
	r.paths = slices.Sorted(maps.Keys(texts))
	slices.Sort(changelogs)
	for _, name := range changelogs {
		root, err := decode(name, texts[name])
		if r.parsed[name] = root; err != nil {
			r.Broken[name] = err
		}
	}
	// Only after all are followed is it known which are roots.
	for _, name := range changelogs {
		r.root, r.seen = name, map[string]bool{}
		r.follow(name, "")
	}
	r.Changes = slices.DeleteFunc(r.Changes, func(c Change) bool { return r.Included[c.Root] })
	return r.Result
}

type reader struct {
	Result
	texts  map[string]string
	paths  []string
	parsed map[string]element
	// root is the changelog being followed, and seen holds the files that it has run.
	root string
	seen map[string]bool
}

func (r *reader) follow(name, dbms string) {
	if r.seen[name] {
		return
	}
	r.seen[name] = true
	changelog, ok := r.parsed[name]
	if !ok {
		r.Changes = append(r.Changes, Change{r.root, r.texts[name], dbms})
	}
	for _, e := range changelog.Children {
		if e.name() != "changeSet" {
			r.include(name, e, dbms, runsInProduction(e))
			continue
		}
		for _, change := range e.Children {
			dbms := cmp.Or(change.attr("dbms"), e.attr("dbms"))
			r.include(name, change, dbms, runsInProduction(e))
			if sql := restate(change); sql != "" && runsInProduction(e) {
				r.Changes = append(r.Changes, Change{r.root, sql, dbms})
			}
		}
		if sql := e.attr("sql"); sql != "" && runsInProduction(e) { // YAML's short form of the sql change
			r.Changes = append(r.Changes, Change{r.root, sql, e.attr("dbms")})
		}
	}
}

var testContexts = regexp.MustCompile(`(?i)^(?:[\s,@]|\b(?:or|and|tests?|testing|dev|development|local|demo|faker)\b)+$`)

func runsInProduction(e element) bool {
	return !e.is("ignore") && !testContexts.MatchString(e.attr("context")+e.attr("contextFilter"))
}

// include follows the files that an element names, if it is of a kind that names any.
func (r *reader) include(from string, e element, dbms string, runs bool) {
	for _, name := range r.targets(from, e) {
		if name == r.root {
			continue
		}
		if r.Included[name] = true; runs {
			r.follow(name, dbms)
		}
	}
	if e.name() == "rollback" {
		for _, undo := range e.Children {
			r.include(from, undo, dbms, false)
		}
	}
}

// targets finds an element's files. A path that is not relative to the changelog starts at some folder above it.
func (r *reader) targets(from string, e element) []string {
	if !slices.Contains([]string{"include", "includeAll", "sqlFile"}, e.name()) {
		return nil
	}
	given := strings.TrimPrefix(cmp.Or(e.attr("file"), e.attr("path")), "classpath:")
	for dir := path.Dir(from); ; dir = path.Dir(dir) {
		target := path.Join(dir, strings.ReplaceAll(given, `\`, "/"))
		found := slices.DeleteFunc(slices.Clone(r.paths), func(name string) bool {
			return name != target && (e.name() != "includeAll" || !strings.HasPrefix(name, target+"/"))
		})
		if len(found) > 0 || e.is("relativeToChangelogFile") || dir == path.Dir(dir) {
			return found
		}
	}
}
