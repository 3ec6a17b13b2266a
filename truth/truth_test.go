package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/truth/program"
	"github.com/racevet/racevet/truth/prove"
)

// The servers' verdict is the truth only if the trials let a race show. These designs have a verdict that is well known.
func TestServersGiveKnownVerdicts(t *testing.T) {
	if err := prove.CheckServers(); err != nil {
		t.Skip(err)
	}
	races := map[program.Design]bool{}
	kinds := []program.Kind{
		program.Duplicate, program.Cap, program.Stock, program.Sum, program.Claim, program.NextNumber, program.WriteBack,
	}
	for _, kind := range kinds {
		for _, d := range []program.Design{
			{Kind: kind, Engine: program.Postgres, Library: program.SQL, Receipt: kind == program.Claim},
			{Kind: kind, Engine: program.Redis, Library: program.GoRedis},
		} {
			d.Lock, d.Key, d.Place = program.KeyedMutex, program.ByItem, program.Around
			races[d] = false
			d.Place = program.EachApart
			races[d] = true
			d.Key, d.Place = program.ByUser, program.Around
			races[d] = true
		}
	}
	// A read before the lock fixes the snapshot at MariaDB's default level, and not at PostgreSQL's.
	snapshot := program.Design{
		Kind: program.Cap, Engine: program.MariaDB, Library: program.Gorm,
		Isolation: program.Default, Lock: program.Mutex, Place: program.AfterBegin,
	}
	races[snapshot] = false
	snapshot.EarlyRead = true
	races[snapshot] = true
	snapshot.Engine = program.Postgres
	races[snapshot] = false

	var programs []program.Program
	for design := range races {
		p, err := program.New(len(programs)+1, design)
		require.NoError(t, err)
		programs = append(programs, p)
	}
	proofs, err := proveAll(t.Context(), t.TempDir(), programs)
	require.NoError(t, err)
	for i, p := range programs {
		assert.Empty(t, proofs[i].Failure, p.Design)
		assert.Equal(t, races[p.Design], proofs[i].Witness != "", "%s\n%s", p.Design, proofs[i].Witness)
	}
}

func TestSummaryListsWhatDoesNotAgree(t *testing.T) {
	named := func(name string) program.Program {
		return program.Program{Name: name, Design: program.Design{Kind: program.Cap}}
	}
	race, finding := prove.Proof{Witness: "A, B", Orders: 2}, []string{"checkact"}
	text, percent := summarize([]result{
		{named("p1"), race, finding},
		{named("p2"), prove.Proof{Orders: 6}, nil},
		{named("p3"), race, nil},
		{named("p4"), prove.Proof{Orders: 6}, finding},
		{named("p5"), prove.Proof{Failure: "stuck"}, nil},
	})
	assert.InDelta(t, 40, percent, 0)
	assert.Equal(t, "p3 missed: cap\np4 false alarm: cap\np5 unproved: cap\n"+
		"2 of 5 verdicts agree (40.0%), after 16 orders; found: 1; cleared: 1; missed: 1; false alarm: 1; unproved: 1", text)
}
