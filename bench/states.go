package main

import (
	"fmt"
	"os"
	"slices"
	"time"
)

// state is one row of the table.
type state struct {
	name, title, rival string
	target             float64
	// once is set where a run takes minutes.
	once bool
	// primed has both tools run once before the clock starts.
	primed bool
	// before brings about the state, ahead of each pair of runs.
	before func(*lab) error
	run    func(l *lab, tool string) (cost, error)
}

var states = []state{
	{
		name: "cold", title: "all caches empty", rival: "staticcheck", target: 20, once: true,
		before: (*lab).emptyLinterCaches, run: (*lab).lintCold,
	},
	{
		name: "warm", title: "build cache warm, linter caches empty", rival: "staticcheck", target: 5, primed: true,
		before: (*lab).emptyLinterCaches, run: (*lab).lint,
	},
	{
		name: "edited", title: "a statement added to a function that requests run", rival: "staticcheck", target: 4, primed: true,
		before: (*lab).editFunction, run: (*lab).lint,
	},
	{
		name: "commented", title: "a comment added to that function", rival: "staticcheck", target: 4, primed: true,
		before: (*lab).editComment, run: (*lab).lint,
	},
	{
		name: "unchanged", title: "nothing changed", rival: "staticcheck", target: 2, primed: true,
		before: func(*lab) error { return nil }, run: (*lab).lint,
	},
	// At most 25% slower is 0.8 times as fast.
	{
		name: "vet", title: "go vet, build cache warm, no results cached", rival: "factonly", target: 0.8, primed: true,
		before: (*lab).nextRound, run: (*lab).vet,
	},
}

// measure runs the tools in turn, so that a busy machine slows both alike.
func (s state) measure(l *lab, runs int) (rival, racevet cost, err error) {
	tools := [2]string{s.rival, "racevet"}
	if s.once {
		runs = 1
	}
	if s.primed {
		for _, tool := range tools {
			if _, err := s.run(l, tool); err != nil {
				return cost{}, cost{}, err
			}
		}
	}
	var costs [2][]cost
	for range runs {
		if err := s.before(l); err != nil {
			return cost{}, cost{}, err
		}
		for i, tool := range tools {
			c, err := s.run(l, tool)
			if err != nil {
				return cost{}, cost{}, err
			}
			costs[i] = append(costs[i], c)
		}
	}
	return typical(costs[0]), typical(costs[1]), nil
}

// typical returns the median times and the highest peak.
func typical(costs []cost) cost {
	var walls, cpus []time.Duration
	var peak int64
	for _, c := range costs {
		walls, cpus, peak = append(walls, c.wall), append(cpus, c.cpu), max(peak, c.peak)
	}
	return cost{median(walls), median(cpus), peak}
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

func (l *lab) emptyLinterCaches() error { return os.RemoveAll(l.path("linters")) }

func (l *lab) nextRound() error {
	l.round++
	return nil
}

func (l *lab) lint(tool string) (cost, error) { return l.lintWith(l.goCache, tool) }

// lintCold gives each tool an empty build cache. Staticcheck's then serves the warm states.
func (l *lab) lintCold(tool string) (cost, error) { return l.lintWith(l.path("gocache-"+tool), tool) }

// lintWith has staticcheck leave tests out, as racevet does.
func (l *lab) lintWith(goCache, tool string) (cost, error) {
	if tool == "staticcheck" {
		return l.time(goCache, l.path(tool), "-tests=false", "./...")
	}
	return l.time(goCache, l.path(tool), "./...")
}

// vet sets a tag that no file has. That changes the key of every vet result, and of no build.
func (l *lab) vet(tool string) (cost, error) {
	return l.time(l.goCache, "go", "vet", "-json", "-vettool="+l.path(tool), fmt.Sprintf("-tags=bench%d_%d", l.started, l.round), "./...")
}
