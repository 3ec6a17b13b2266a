// Bench compares racevet with staticcheck, and under go vet with a tool that does nothing, on a copy of a module.
//
//	go -C bench run . [-states cold,warm,edited,commented,unchanged,vet] [-runs 5] /path/to/module
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	var all []string
	for _, s := range states {
		all = append(all, s.name)
	}
	wanted := flag.String("states", strings.Join(all, ","), "the states to measure")
	runs := flag.Int("runs", 5, "runs of each tool per state, of which the median counts; cold is run once")
	goCache := flag.String("gocache", "", "a build cache to use in the warm states, instead of filling a new one")
	flag.Parse()
	if flag.NArg() != 1 || *runs < 1 {
		log.Fatal("usage: go -C bench run . [flags] /path/to/module")
	}
	names := strings.Split(*wanted, ",")
	for _, name := range names {
		if !slices.Contains(all, name) {
			log.Fatalf("unknown state %q; choose from %s", name, strings.Join(all, ", "))
		}
	}
	if err := run(flag.Arg(0), *goCache, names, *runs); err != nil {
		log.Fatal(err)
	}
}

func run(module, goCache string, names []string, runs int) (err error) {
	temp, err := os.MkdirTemp("", "racevet-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temp)) }()
	lab, err := newLab(temp, module, goCache)
	if err != nil {
		return err
	}
	fmt.Println("| state | rival | its time | racevet | faster by | target | its CPU time | racevet's | less by | its memory | racevet's |")
	fmt.Println("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, s := range states {
		if !slices.Contains(names, s.name) {
			continue
		}
		rival, racevet, err := s.measure(lab, runs)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		fmt.Printf("| %s | %s | %.2f s | %.2f s | %.1fx | %gx | %.2f s | %.2f s | %.1fx | %d MiB | %d MiB |\n", s.title, s.rival,
			rival.wall.Seconds(), racevet.wall.Seconds(), rival.wall.Seconds()/racevet.wall.Seconds(), s.target,
			rival.cpu.Seconds(), racevet.cpu.Seconds(), rival.cpu.Seconds()/racevet.cpu.Seconds(),
			rival.peak>>20, racevet.peak>>20)
	}
	return nil
}
