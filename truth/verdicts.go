package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/racevet/racevet/truth/program"
	"github.com/racevet/racevet/truth/prove"
)

// This file gets both verdicts. It must run in this module's folder, whose go.mod supplies the programs' libraries.

// execute returns the standard output of a command, also if it fails.
func execute(ctx context.Context, dir string, input []byte, command ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, bytes.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", command[0], err, &stderr)
	}
	return out, err
}

func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(content), 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// writeModule makes a module with a command for each program. They share no code, so racevet judges each alone.
func writeModule(ctx context.Context, dir string, programs []program.Program) error {
	files := map[string]string{}
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		files[name] = string(content)
	}
	for _, p := range programs {
		files[p.Name+"/service.go"], files[p.Name+"/main.go"] = "// "+p.Design.String()+"\n"+p.Service, p.Main
	}
	if err := writeFiles(dir, files); err != nil {
		return err
	}
	edit := []string{"go", "mod", "edit", "-module", "generated"}
	for _, local := range []string{"github.com/racevet/racevet/racetest", "github.com/racevet/racevet/racetest/raceredis"} {
		edit = append(edit, "-droprequire", local, "-dropreplace", local)
	}
	_, err := execute(ctx, dir, nil, edit...)
	return err
}

// analyze returns racevet's findings in the module, by program. A latent one claims no race today, and is left out.
func analyze(ctx context.Context, racevet, dir string) (map[string][]string, error) {
	out, err := execute(ctx, dir, nil, racevet, "-json", "-checkact", "-txlock", "-fullupdate", "./...")
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		return nil, err
	}
	findings := map[string][]string{}
	for stream := json.NewDecoder(bytes.NewReader(out)); stream.More(); {
		var packages map[string]map[string][]struct{ Message string }
		if err := stream.Decode(&packages); err != nil {
			return nil, fmt.Errorf("racevet's output: %w", err)
		}
		for importPath, rules := range packages {
			name := path.Base(importPath)
			for _, diagnostics := range rules {
				for _, diagnostic := range diagnostics {
					if !strings.HasPrefix(diagnostic.Message, "txlock: latent:") {
						findings[name] = append(findings[name], diagnostic.Message)
					}
				}
			}
			slices.Sort(findings[name])
		}
	}
	return findings, nil
}

const proverMain = `package main

import (
	"database/sql"
	"net/http"

	"github.com/redis/go-redis/v9"
	"gorm.io/gorm"

	"github.com/racevet/racevet/truth/prove"
)

func main() {
	prove.Main([]prove.Constructor{
%s})
}
`

const constructor = "func(pool *sql.DB, orm *gorm.DB, cache *redis.Client, limit int64) http.Handler { return %s },\n"

// proveAll runs the programs on the servers. Their services are compiled as one package, which is far quicker than one each.
func proveAll(ctx context.Context, dir string, programs []program.Program) ([]prove.Proof, error) {
	prover := filepath.Join(dir, "prover")
	build := []string{"go", "build", "-gcflags=-N -l", "-ldflags=-w", "-o", prover, filepath.Join(dir, "main.go")}
	files := map[string]string{}
	var constructors strings.Builder
	for _, p := range programs {
		files[p.Name+".go"] = p.Service
		build = append(build, filepath.Join(dir, p.Name+".go"))
		fmt.Fprintf(&constructors, constructor, p.Constructor)
	}
	files["main.go"] = fmt.Sprintf(proverMain, &constructors)
	if err := writeFiles(dir, files); err != nil {
		return nil, err
	}
	if _, err := execute(ctx, ".", nil, build...); err != nil {
		return nil, err
	}
	input, err := json.Marshal(programs)
	if err != nil {
		return nil, err
	}
	out, err := execute(ctx, ".", input, prover)
	if err != nil {
		return nil, err
	}
	var proofs []prove.Proof
	err = json.Unmarshal(out, &proofs)
	return proofs, err
}
