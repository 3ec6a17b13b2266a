package racetest

import (
	"time"

	"github.com/racevet/racevet/racetest/internal/sched"
)

const (
	defaultMaxOrders = 5000
	defaultTimeout   = 10 * time.Second
)

// Option changes how far, or how, a scenario is explored.
type Option func(*settings)

type settings struct {
	sched.Config
	replay        string
	shipsOnSQLite bool
}

func settingsOf(options []Option) settings {
	s := settings{Config: sched.Config{MaxOrders: defaultMaxOrders, Timeout: defaultTimeout}}
	for _, option := range options {
		option(&s)
	}
	return s
}

// Fault is a set of ways for an order to go wrong.
type Fault = sched.Fault

// The faults. An order has at most one failure or lost reply, and one lease that runs out.
const (
	// FailSQL makes an SQL write or a commit return [ErrInjected], and not happen.
	FailSQL = sched.FailSQL
	// FailRedis does that to a Redis write.
	FailRedis = sched.FailRedis
	// FailCall does that to a [Call].
	FailCall = sched.FailCall
	// FailWrites is all three.
	FailWrites = sched.Fail
	// LoseReply makes a commit return [ErrInjected] although it has happened.
	LoseReply = sched.LoseReply
	// ExpireLease deletes a Redis key with an expiry that an actor has created by SET NX or a script.
	ExpireLease = sched.ExpireLease
)

// Inject tries the faults too, at each step where they can happen. Join several with |.
func Inject(faults Fault) Option { return func(s *settings) { s.Faults |= faults } }

// MaxOrders sets the bound, which is 5000 by default. An exploration that hits it ends with [ErrBound].
func MaxOrders(n int) Option { return func(s *settings) { s.MaxOrders = n } }

// Timeout sets how long an actor, the set-up or the invariant may make no progress. It is 10 seconds by default.
func Timeout(d time.Duration) Option { return func(s *settings) { s.Timeout = d } }

// EveryOrder also runs the orders that only swap independent steps.
// Use it if the actors share memory that no [Step] marks.
func EveryOrder() Option { return func(s *settings) { s.EveryOrder = true } }

// KeepGoing goes on after the first failing order, to count them all and report the shortest.
func KeepGoing() Option { return func(s *settings) { s.KeepGoing = true } }

// Replay runs only the order that a token spells.
func Replay(token string) Option { return func(s *settings) { s.replay = token } }

// ShipsOnSQLite says that the service uses SQLite in production, so that its locking is a real protection.
func ShipsOnSQLite() Option { return func(s *settings) { s.shipsOnSQLite = true } }
