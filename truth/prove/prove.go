// Package prove runs generated programs through racetest, on the servers that reference/with-servers.sh names.
// It is linked with the programs' code into one binary.
package prove

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
	"gorm.io/gorm"

	"github.com/racevet/racevet/racetest"
	"github.com/racevet/racevet/truth/program"
)

// Constructor makes one process of a program.
type Constructor func(pool *sql.DB, orm *gorm.DB, cache *redis.Client, limit int64) http.Handler

// Proof is what the servers say of a program.
type Proof struct {
	// Witness shows an order that breaks the invariant. It is "" if there is none.
	Witness string
	Orders  int
	// Failure says why there is no verdict, or is "".
	Failure string
}

// patience bounds the time for one program. Most take under a second, but each order that ends in a lock's timeout waits for it.
const patience = 3 * time.Minute

// Main reads programs as JSON from standard input, and writes a proof for each. The constructors are in the same order.
func Main(constructors []Constructor) {
	var programs []program.Program
	if err := json.NewDecoder(os.Stdin).Decode(&programs); err != nil {
		log.Fatal(err)
	}
	proofs := make([]Proof, len(programs))
	var group errgroup.Group
	group.SetLimit(4) // Much of an exploration is spent waiting for a server.
	for i, p := range programs {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(context.Background(), patience)
			defer cancel()
			if err := proofs[i].run(ctx, p, constructors[i]); err != nil {
				proofs[i].Failure = err.Error()
			}
			return nil
		})
	}
	if err := errors.Join(group.Wait(), json.NewEncoder(os.Stdout).Encode(proofs)); err != nil {
		log.Fatal(err)
	}
}

func (proof *Proof) run(ctx context.Context, p program.Program, constructor Constructor) (err error) {
	stores := &stores{}
	defer func() { err = errors.Join(err, stores.close()) }()
	if err := stores.open(ctx, p); err != nil {
		return err
	}
	for _, trial := range p.Trials {
		report, err := explore(ctx, func(s *racetest.Scenario) {
			s.Must(stores.exec(s.Context(), trial.Reset))
			process := func() http.Handler { return constructor(stores.pool, stores.orm, stores.cache, trial.Limit) }
			handler := process()
			for _, target := range trial.Requests {
				s.Request(handler, httptest.NewRequest(http.MethodPost, target, nil))
				if p.Replicas {
					handler = process()
				}
			}
			addInvariant(s, stores, trial)
		})
		if err != nil {
			return err
		}
		proof.Orders += report.Orders
		if report.Failures > 0 {
			proof.Witness = report.Witness.String() + "\n" + report.Witness.Damage
			break
		}
	}
	return nil
}

func addInvariant(s *racetest.Scenario, stores *stores, trial program.Trial) {
	before, err := stores.measure(s.Context(), trial)
	s.Must(err)
	s.Invariant(func(ctx context.Context, order *racetest.Order) error {
		after, err := stores.measure(ctx, trial)
		s.Must(err)
		if succeeded := order.Succeeded(); succeeded > trial.Room || succeeded != after-before {
			return fmt.Errorf("%d succeeded, there was room for %d, and the store shows %d", succeeded, trial.Room, after-before)
		}
		return nil
	})
}

// explore starts again if an order did not repeat: which of two actors PostgreSQL makes a deadlock's victim depends on timing.
func explore(ctx context.Context, setup func(*racetest.Scenario)) (report racetest.Report, err error) {
	for range 5 {
		if report, err = racetest.Explore(ctx, setup); !errors.Is(err, racetest.ErrNotDeterministic) {
			break
		}
	}
	return report, err
}
