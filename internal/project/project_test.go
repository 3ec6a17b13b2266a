package project_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/schema"
)

type files map[string]string

func (f files) writeTo(t *testing.T, dir string) string {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return dir
}

func open(t *testing.T, overrides project.Overrides) *project.Project {
	t.Helper()
	p, err := project.NewFinder(overrides).Home()
	require.NoError(t, err)
	return p
}

func TestRoots(t *testing.T) {
	dir := files{
		"go.mod":            "module m\r\ngo 1.26\r\nignore ./skipped\r\n",
		"cmd/big/main.go":   "\ufeffpackage main\r\nimport (\r\n\"m/service\"\r\n\"m/_hidden\"\r\n\"m/mockserver\")",
		"cmd/a/main.go":     `package main; import "m/store"`,
		"api/api.go":        `package api; import ("m/service"; "m/x"; "m/y"; "m/z")`,
		"x/x.go":            `package x`,
		"y/y.go":            `package y`,
		"z/z.go":            `package z`,
		"service/s.go":      `package service; import "m/store"`,
		"store/s.go":        `package store`,
		"store/s_test.go":   `package store; import ("m/tested"; "m/testutil"; "m/mocks")`,
		"tested/t.go":       `package tested`,
		"tested/t_test.go":  `package tested_test; import "m/tested"`,
		"_hidden/h.go":      `package hidden; import "m/behind"`,
		"behind/b.go":       `package behind`,
		"mockserver/m.go":   `package mockserver; import "m/served"`,
		"served/s.go":       `package served`,
		"tools.go":          "//go:build tools\n\npackage m\nimport \"m/tool\"",
		"skipped/s.go":      `package skipped; import "m/tool"`,
		"_examples/main.go": `package main; import "m/tool"`,
		"nested/go.mod":     "module other",
		"nested/main.go":    `package main; import "m/tool"`,
		"tool/t.go":         `package tool`,
		"testutil/t.go":     `package testutil; import ("testing"; "m/helped")`,
		"mocks/m.go":        `package mocks; import "m/helped"`,
		"helped/h.go":       `package helped`,
		"library/l.go":      `package library; import "testing"`,
	}.writeTo(t, t.TempDir())
	p := open(t, project.Overrides{Dir: filepath.Join(dir, "store")})

	assert.Equal(t, []string{"m/api", "m/cmd/a", "m/cmd/big", "m/helped", "m/library", "m/tested", "m/tool"}, p.AllRoots())
	assert.True(t, p.IsRoot("m/_examples"), "a package that only a pattern of its own can name")
	assert.False(t, p.IsRoot("m/_hidden"))
	assert.Equal(t, []string{"m/cmd/big", "m/cmd/a", "m/api"}, p.Roots("m/store"))
	assert.True(t, p.Owns("m/cmd/big", "m/store"))
	assert.False(t, p.Owns("m/cmd/a", "m/store"))
	assert.True(t, p.Owns("m/api", "m/x"))
	assert.Equal(t, []string{filepath.Join(dir, "nested")}, p.NestedModules())
	assert.Equal(t, filepath.Join(dir, "cmd", "a"), p.Dir("m/cmd/a"))
	assert.Equal(t, "cmd/a", p.RelDir("m/cmd/a"))
	assert.Empty(t, p.Dir("example.com/other"))

	assert.False(t, open(t, project.Overrides{Dir: dir, Build: project.BuildContext("tools")}).IsRoot("m/tool"))
}

func TestHarnessesAreNeitherRootsNorImporters(t *testing.T) {
	dir := files{
		"go.mod":            "module example.com/test",
		"tests/t.go":        `package tests; import "github.com/onsi/ginkgo/v2"`,
		"tests/mock.go":     `package tests; import "example.com/test/store"`,
		"tests/world/w.go":  `package world; import ("example.com/test/tests"; "example.com/test/api")`,
		"tests/a_test.go":   `package tests; import "example.com/test/tests/world"`,
		"rig/r.go":          `package rig; import ("github.com/onsi/gomega"; "example.com/test/api")`,
		"api/e2e/doc.go":    `package e2e`,
		"api/e2e/a_test.go": `package e2e`,
		"api/api.go":        `package api; import "example.com/test/store"`,
		"store/s.go":        `package store`,
		"mixed/m.go":        `package mixed; import "fmt"`,
		"mixed/assert.go":   `package mixed; import "github.com/stretchr/testify/assert"`,
	}.writeTo(t, t.TempDir())
	assert.Equal(t, []string{"example.com/test/api", "example.com/test/mixed"}, open(t, project.Overrides{Dir: dir}).AllRoots())
}

func TestHelpersAreKnownByTheirImporters(t *testing.T) {
	library := files{
		"go.mod":                  "module m",
		"mockups/m.go":            `package mockups`,
		"api/api.go":              `package api; import ("m/fakes"; "m/hook")`,
		"api/api_test.go":         `package api; import ("m/seed"; "m/internal/rig"; "m/redis"; "m/fakes"; "m/hook")`,
		"fakes/f.go":              `package fakes`,
		"hook/h.go":               `package hook; import "github.com/stretchr/testify/mock"`,
		"seed/s.go":               `package seed; import "m/api"`,
		"internal/rig/r.go":       `package rig`,
		"internal/rig/r_test.go":  `package rig`,
		"redis/r.go":              `package redis`,
		"redis/r_test.go":         `package redis`,
		"client/c.go":             `package client`,
		"asserts/a.go":            `package asserts; import "testing"; func Equal(testing.TB) {}`,
		"suite/s.go":              `package suite; import "testing"; func Run(*testing.T) {}`,
		"quick/q.go":              `package quick; import "testing"; var inTest = testing.Testing()`,
		"integration/all_test.go": "//go:build slow\n\npackage integration; import (\"m/client\"; \"m/asserts\")",
	}
	p := open(t, project.Overrides{Dir: library.writeTo(t, t.TempDir())})
	assert.Equal(t, []string{"m/api", "m/client", "m/mockups", "m/quick", "m/redis", "m/suite"}, p.AllRoots())
	for pkgPath, want := range map[string]bool{
		"m/seed": true, "m/internal/rig": true, "m/asserts": true,
		"m/mockups": false, "m/fakes": false, "m/hook": false, "m/redis": false, "m/client": false,
	} {
		assert.Equal(t, want, p.SupportsTests(pkgPath), pkgPath)
	}

	// Where there is a command, it is what the tests test.
	dir := files{"main.go": "package main; func main() {}"}.writeTo(t, library.writeTo(t, t.TempDir()))
	assert.Equal(t, []string{"m", "m/api", "m/mockups", "m/quick", "m/redis"}, open(t, project.Overrides{Dir: dir}).AllRoots())
}

func TestCommandsThatShareStoreCodeGoTogether(t *testing.T) {
	command := func(imports string) string { return "package main; import (" + imports + "); func main() {}" }
	dir := files{
		"go.mod":         "module m",
		".racevet.yaml":  "follow: ex.com/kit",
		"api/main.go":    command(`"database/sql"; "m/model"`),
		"cron/main.go":   command(`"m/store"`),
		"worker/main.go": command(`"m/model"; "m/store"`),
		"gen/main.go":    command(`"m/model"`),
		"apart/main.go":  command(`"database/sql"`),
		"kit1/main.go":   command(`"ex.com/kit/db"`),
		"kit2/main.go":   command(`"ex.com/kit/db"`),
		"library/l.go":   `package library; import "m/store"`,
		"model/model.go": `package model`,
		"store/store.go": `package store; import "database/sql"`,
	}.writeTo(t, t.TempDir())
	p := open(t, project.Overrides{Dir: dir})
	for _, root := range []string{"m/api", "m/cron", "m/worker"} {
		assert.Equal(t, []string{"m/api", "m/cron", "m/worker"}, p.Together(root))
	}
	assert.Equal(t, []string{"m/kit1", "m/kit2"}, p.Together("m/kit2"))
	for _, root := range []string{"m/gen", "m/apart", "m/library"} {
		assert.Empty(t, p.Together(root), root)
	}
}

func TestNoProgram(t *testing.T) {
	const tagged = "//go:build server\r\n\r\npackage main\r\nfunc main() {}"
	for name, test := range map[string]struct {
		files files
		want  string
	}{
		"only main is tagged":     {files{"cmd/s/main.go": tagged}, "leave out cmd/s/main.go"},
		"its package is built":    {files{"cmd/s/main.go": tagged, "cmd/s/flags.go": "package main"}, "leave out cmd/s/main.go"},
		"for another system":      {files{"cmd/s/main_plan9.go": "package main; func main() {}"}, "leave out cmd/s/main_plan9.go"},
		"only test helpers":       {files{"lib.go": `package lib; import "github.com/onsi/gomega"`}, "only supports tests"},
		"a library":               {},
		"another main is built":   {files: files{"cmd/s/main.go": tagged, "cmd/t/main.go": "package main; func main() {}"}},
		"excluded":                {files: files{"cmd/s/main.go": tagged, ".racevet.yaml": "exclude: cmd"}},
		"script beside a library": {files: files{"gen.go": tagged}},
		"ignored script":          {files: files{"gen/main.go": "//go:build ignore\n\npackage main; func main() {}"}},
		"list of tools":           {files: files{"tools/tools.go": "//go:build tools\n\npackage main"}},
	} {
		dir := test.files.writeTo(t, files{"go.mod": "module m", "lib.go": "package lib"}.writeTo(t, t.TempDir()))
		got := open(t, project.Overrides{Dir: dir}).NoProgram()
		assert.Contains(t, got, test.want, name)
		assert.Equal(t, test.want == "", got == "", name)
	}
}

func TestReplacedModules(t *testing.T) {
	dir := files{
		"app/go.mod": `module m
			require (
				m/store v1.0.0
				ex.com/old v1.2.0
				ex.com/remote v1.0.0
				gorm.io/gorm v1.0.0
				github.com/racevet/racevet/racetest v1.0.0
			)
			replace m/store => ../store
			replace ex.com/old v1.1.0 => ../old
			replace ex.com/remote => ex.com/fork v1.0.0
			replace ex.com/unused => ../unused
			replace github.com/racevet/racevet/racetest => ../racetest
			replace gorm.io/gorm => ../gorm`,
		"store/go.mod": "module m/store", "store/rows/r.go": "package rows", "store/1.sql": "one",
	}.writeTo(t, t.TempDir())
	overrides := project.Overrides{Dir: filepath.Join(dir, "app")}
	p := open(t, overrides)
	assert.Equal(t, []project.Module{{Path: "m/store", Root: filepath.Join(dir, "store")}}, p.Replaced())
	assert.Equal(t, filepath.Join(dir, "store", "rows"), p.Dir("m/store/rows"))
	assert.Equal(t, "../store/rows", p.RelDir("m/store/rows"))
	assert.False(t, p.IsRoot("m/store/rows"))
	assert.Len(t, p.SQLFiles(), 1)

	files{"go.work": "use ./app\nreplace m/store => m/store v1.0.1\nreplace ex.com/remote => ./remote"}.writeTo(t, dir)
	assert.Equal(t, []project.Module{{Path: "ex.com/remote", Root: filepath.Join(dir, "remote")}}, open(t, overrides).Replaced())
}

func TestSQLFiles(t *testing.T) {
	dir := files{
		"db/shared.sql": "shared", "dump.ddl": "dump",
		"app/go.mod": "module m", "app/.racevet.yaml": "schemas: [../db, ../dump.ddl, db]",
		"app/db/1.SQL": "one", "app/_migrations/2.sql": "two",
		"app/vendor/a.sql": "", "app/web/node_modules/a.sql": "", "app/testdata/a.sql": "", "app/.git/a.sql": "",
		"app/nested/go.mod": "module other", "app/nested/a.sql": "",
	}.writeTo(t, t.TempDir())
	overrides := project.Overrides{Dir: filepath.Join(dir, "app")}
	assert.Equal(t, []schema.File{
		{Path: "../db/shared.sql", Text: "shared", Listed: true}, {Path: "../dump.ddl", Text: "dump", Listed: true},
		{Path: "_migrations/2.sql", Text: "two"}, {Path: "db/1.SQL", Text: "one", Listed: true},
	}, open(t, overrides).SQLFiles())

	require.NoError(t, os.Remove(filepath.Join(dir, "dump.ddl")))
	assert.ErrorContains(t, open(t, overrides).Prepare("m"), `reading "../dump.ddl" of schemas`)
}

func TestFingerprint(t *testing.T) {
	base := files{"go.mod": "module m", "a/a.go": "package a", "b/b.go": "package b", "s.sql": "one"}
	fingerprint := func(edit files) string {
		sum, err := project.NewFinder(project.Overrides{Dir: edit.writeTo(t, base.writeTo(t, t.TempDir()))}).Fingerprint()
		require.NoError(t, err)
		return sum
	}
	want := fingerprint(nil)
	assert.Equal(t, want, fingerprint(files{"a/a.go": `package a; import "fmt"; func F() {}`, "README": ""}))
	for _, edit := range []files{
		{"s.sql": "two"}, {"t.sql": "two"}, {".racevet.yaml": "strict: true"}, {".racevet-baseline": "x"},
		{"a/a.go": `package a; import "m/b"`},
		{"a/pro.go": "//go:build pro\n\npackage a\nimport \"m/b\""},
	} {
		assert.NotEqual(t, want, fingerprint(edit), edit)
	}
}

func TestProcessesShareOneScan(t *testing.T) {
	dir := files{"go.mod": "module m", "a/a.go": `package a; import "m/b"`, "b/b.go": "package b"}.writeTo(t, t.TempDir())
	overrides := project.Overrides{Dir: dir, MemoDir: t.TempDir()}
	assert.False(t, open(t, overrides).IsRoot("m/b"))
	files{"a/a.go": "package a"}.writeTo(t, dir)
	assert.False(t, open(t, overrides).IsRoot("m/b"))
	assert.True(t, open(t, project.Overrides{Dir: dir}).IsRoot("m/b"))
}

type visited struct{}

func (*visited) AFact() {}

func TestForUnderAnalysistest(t *testing.T) {
	dir := files{
		"go.mod":      "module m\ngo 1.26",
		"a/a.go":      "package a // want `root=true`\nimport _ \"m/b\"",
		"a/x_test.go": "package a_test",
		"b/b.go":      "package b // want `root=false`\nimport _ \"unicode/utf8\"",
	}.writeTo(t, t.TempDir())
	analysistest.Run(t, dir, &analysis.Analyzer{
		Name: "roots", Doc: "report followed packages",
		FactTypes: []analysis.Fact{new(visited)}, // It makes the analyzer run on dependencies too.
		Run: func(pass *analysis.Pass) (any, error) {
			p, err := project.For(pass)
			if err == nil && p.Follows(pass) {
				assert.Contains(t, []string{"m/a", "m/b"}, pass.Pkg.Path())
				pass.Reportf(pass.Files[0].Package, "root=%t", p.IsRoot(pass.Pkg.Path()))
			}
			return nil, err
		},
	}, "./...")
}

func TestBuildContextIsThatOfTheGoCommand(t *testing.T) {
	context := project.BuildContextOf("", "-mod=mod --tags=a,b", "go1.21.3")
	assert.Equal(t, []string{"a", "b"}, context.BuildTags)
	assert.Equal(t, "go1.21", context.ReleaseTags[len(context.ReleaseTags)-1])
	assert.Equal(t, []string{"c"}, project.BuildContextOf("c", "-tags=a", "").BuildTags)
}

func TestCheckGoVersion(t *testing.T) {
	for _, version := range []string{"", "go1.16", runtime.Version(), "go1.26.99 X:jsonv2"} {
		assert.NoError(t, project.CheckGoVersion(version), version)
	}
	assert.ErrorContains(t, project.CheckGoVersion("go1.99rc1"), "rebuild racevet")
}

func TestLinkedMigrations(t *testing.T) {
	dir := files{"shared/1.sql": "one", "shared/more/2.up.fizz": "two", "app/go.mod": "module m", "app/db/3.sql": "three"}.writeTo(t, t.TempDir())
	for link, target := range map[string]string{"app/migrations": "shared", "shared/loop": "shared", "app/again": "app/db", "app/up": "."} {
		require.NoError(t, os.Symlink(filepath.Join(dir, target), filepath.Join(dir, link)))
	}
	assert.Equal(t, []schema.File{
		{Path: "db/3.sql", Text: "three"}, {Path: "migrations/1.sql", Text: "one"}, {Path: "migrations/more/2.up.fizz", Text: "two"},
	}, open(t, project.Overrides{Dir: filepath.Join(dir, "app")}).SQLFiles())
}
