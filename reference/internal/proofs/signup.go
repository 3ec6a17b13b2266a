package proofs

import (
	"context"
	"fmt"
	"strings"

	"github.com/racevet/racevet/racetest"
	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/internal/stores"
	"github.com/racevet/racevet/reference/lease"
	"github.com/racevet/racevet/reference/signup"
	"github.com/racevet/racevet/reference/signup/broken"
	"github.com/racevet/racevet/reference/signup/fixed"
)

const event = "talk"

// signupForm builds a service, and returns its slots if it has any.
type signupForm func(*site.Site) (signup.Service, *fixed.Slots)

func fixedSignup(s *site.Site) (signup.Service, *fixed.Slots) { return fixedSignupOn(s, s.Shared) }

func fixedSignupOn(s *site.Site, rdb *stores.Redis) (signup.Service, *fixed.Slots) {
	slots := fixed.NewSlots(s.DB, rdb.Client)
	return fixed.New(slots, lease.New(rdb.Client, site.LeaseTime), fixed.NewRoster(s.DB)), slots
}

func countingSignup(s *site.Site) (signup.Service, *fixed.Slots) {
	return broken.NewCounting(s.DB), nil
}

func insertSelectSignup(s *site.Site) (signup.Service, *fixed.Slots) {
	return broken.NewInsertSelect(s.DB), nil
}

func leakySignup(s *site.Site) (signup.Service, *fixed.Slots) {
	slots := fixed.NewSlots(s.DB, s.Shared.Client)
	return broken.NewLeaky(slots, s.Locks, fixed.NewRoster(s.DB)), slots
}

func splitSignup(s *site.Site) (signup.Service, *fixed.Slots) {
	slots := fixed.NewSlots(s.DB, s.Shared.Client)
	return fixed.New(slots, s.Locks, broken.NewSplitRoster(s.DB)), slots
}

type action func(context.Context, signup.Service) error

func signsUp(user string) action {
	return func(ctx context.Context, service signup.Service) error {
		return service.SignUp(ctx, signup.Request{Event: event, User: user, Holder: user})
	}
}

func cancels(user string) action {
	return func(ctx context.Context, service signup.Service) error { return service.Cancel(ctx, event, user) }
}

// contest is two requests for one event.
type contest struct {
	places int
	before action // runs alone, first
	cold   bool   // the counter is missing when the actors start
	a, b   action
	faults racetest.Fault
}

func signupProofs() []Proof {
	lastPlace := contest{places: 1, a: signsUp("u1"), b: signsUp("u2")}
	coldStart, failing, unsure := lastPlace, lastPlace, lastPlace
	coldStart.cold = true
	failing.faults = racetest.FailSQL
	unsure.faults = racetest.FailSQL | racetest.LoseReply
	sameUser := contest{places: 2, a: signsUp("u1"), b: signsUp("u1")}
	cancelTwice := contest{places: 1, before: signsUp("u1"), a: cancels("u1"), b: cancels("u1"), faults: failing.faults}
	reseed := contest{places: 1, before: signsUp("u1"), cold: true, a: cancels("u1"), b: seeds}

	return []Proof{{
		Name:      "checkact",
		Situation: "Two users ask for the last place. Redis has no counter yet.",
		Invariant: "One of them gets it.",
		Forms: []Form{
			{Name: "broken.Counting", Scenario: coldStart.on(countingSignup)},
			{Name: "broken.InsertSelect", Scenario: coldStart.on(insertSelectSignup), Except: waitsOn(stores.SQLite, stores.MySQL)},
			{Name: "fixed.Service", Scenario: coldStart.on(fixedSignup)},
		},
	}, {
		Name:      "checkact/redis-loss",
		Situation: "One user signs up twice, and B's Redis has lost both A's slot and A's lock.",
		Invariant: "The unique index alone leaves one sign-up.",
		Forms: []Form{
			{Name: "fixed.Service", Scenario: redisLoss, Except: waitsOn(stores.SQLite, stores.Postgres, stores.MySQL)},
		},
	}, {
		Name:      "slotleak",
		Situation: "Two users ask for the last place. A write may fail, or a commit's reply be lost.",
		Invariant: "The counter ends equal to the places that are free.",
		Forms: []Form{
			{Name: "broken.Leaky", Scenario: unsure.on(leakySignup)},
			{Name: "fixed.Service", Scenario: unsure.on(fixedSignup)},
		},
	}, {
		Name:      "slotleak/refusal",
		Situation: "One user signs up twice, with two places free.",
		Invariant: "One request is refused, and its slot comes back.",
		Forms:     []Form{{Name: "fixed.Service", Scenario: sameUser.on(fixedSignup)}},
	}, {
		Name:      "slotleak/cancel",
		Situation: "One sign-up is cancelled twice, and the update may fail.",
		Invariant: "Its slot comes back once.",
		Forms:     []Form{{Name: "fixed.Service", Scenario: cancelTwice.on(fixedSignup)}},
	}, {
		Name:      "slotleak/reseed",
		Situation: "Redis has lost the counter. A cancels, while B seeds the counter from the active rows.",
		Invariant: "The counter ends equal to the places that are free.",
		Forms:     []Form{{Name: "fixed.Service", Scenario: reseed.on(fixedSignup)}},
	}, {
		Name:      "splitwrite",
		Situation: "Two users ask for the last place, and a write may fail.",
		Invariant: "Every sign-up has its ticket.",
		Forms: []Form{
			{Name: "broken.SplitRoster", Scenario: failing.on(splitSignup)},
			{Name: "fixed.Roster", Scenario: failing.on(fixedSignup)},
		},
	}}
}

func waitsOn(engines ...stores.Engine) map[stores.Engine]Outcome {
	outcomes := map[stores.Engine]Outcome{}
	for _, engine := range engines {
		outcomes[engine] = Waits
	}
	return outcomes
}

var signupRefusals = []error{signup.ErrFull, signup.ErrDuplicate, signup.ErrNotSignedUp}

// seeds cancels a sign-up that does not exist, which does nothing but seed the counter.
var seeds = cancels("nobody")

func (c contest) on(build signupForm) func(*site.Site) Scenario {
	return func(s *site.Site) Scenario {
		service, slots := build(s)
		trial := Trial{
			A: func(ctx context.Context) error { return c.a(ctx, service) },
			B: func(ctx context.Context) error { return c.b(ctx, service) },
			Check: func(ctx context.Context, ending Ending) (string, error) {
				return c.check(ctx, s, slots, ending)
			},
		}
		return Scenario{Faults: c.faults, Refusals: signupRefusals, Setup: func(ctx context.Context) (Trial, error) {
			return trial, c.prepare(ctx, s, service, slots)
		}}
	}
}

func (c contest) prepare(ctx context.Context, s *site.Site, service signup.Service, slots *fixed.Slots) error {
	err := reset(ctx, s, []string{"tickets", "signups", "events"}, fmt.Sprintf("INSERT INTO events VALUES ('%s', %d)", event, c.places))
	if err == nil && c.before != nil {
		err = c.before(ctx, service)
	}
	if err != nil {
		return err
	}
	if c.cold || slots == nil {
		return s.Shared.Clear(ctx)
	}
	_, err = slots.Free(ctx, event)
	return err
}

// check also demands that the rows agree with what the callers were told, and that somebody gets through.
func (c contest) check(ctx context.Context, s *site.Site, slots *fixed.Slots, ending Ending) (string, error) {
	books, err := audit(ctx, s, slots, c.places)
	if err != nil {
		return "", err
	}
	if damage := books.damage(); damage != "" {
		return damage, nil
	}
	told := ending.Count(nil)
	if c.before != nil { // The actors cancel the one sign-up.
		told = 1 - told
	}
	if books.active != told {
		return fmt.Sprintf("%d sign-ups are active, and the replies imply %d", books.active, told), nil
	}
	if ending.Count(nil)+ending.Count(racetest.ErrInjected) == 0 {
		return "both requests were refused", nil
	}
	return "", nil
}

func redisLoss(s *site.Site) Scenario {
	before, slots := fixedSignupOn(s, s.Primary)
	after, _ := fixedSignupOn(s, s.Standby)
	c := contest{places: 2}
	trial := Trial{
		A: func(ctx context.Context) error { return signsUp("u1")(ctx, before) },
		B: func(ctx context.Context) error { return signsUp("u1")(ctx, after) },
		Check: func(ctx context.Context, ending Ending) (string, error) {
			return c.check(ctx, s, nil, ending)
		},
	}
	return Scenario{Refusals: []error{signup.ErrDuplicate}, Setup: func(ctx context.Context) (Trial, error) {
		return trial, c.prepare(ctx, s, before, slots)
	}}
}

// ledger is the state of the event, in both stores.
type ledger struct {
	places, active, users, orphans int
	free                           int // by the counter, or by the rows where there is no counter
}

func audit(ctx context.Context, s *site.Site, slots *fixed.Slots, places int) (ledger, error) {
	books := ledger{places: places}
	err := s.DB.QueryRowContext(ctx, `SELECT COUNT(*), COUNT(DISTINCT user_id),
		(SELECT COUNT(*) FROM signups WHERE id NOT IN (SELECT signup_id FROM tickets)) +
		(SELECT COUNT(*) FROM tickets WHERE signup_id NOT IN (SELECT id FROM signups))
		FROM signups WHERE active = 1`).Scan(&books.active, &books.users, &books.orphans)
	books.free = places - books.active
	if err == nil && slots != nil {
		books.free, err = slots.Free(ctx, event)
	}
	return books, err
}

func (l ledger) damage() string {
	var found []string
	if l.active > l.places {
		found = append(found, fmt.Sprintf("%d sign-ups for a limit of %d", l.active, l.places))
	}
	if l.users < l.active {
		found = append(found, fmt.Sprintf("duplicate sign-ups: %d", l.active-l.users))
	}
	if l.orphans > 0 {
		found = append(found, fmt.Sprintf("rows without their other half: %d", l.orphans))
	}
	if l.free != l.places-l.active {
		found = append(found, fmt.Sprintf("the counter says %d free, and the rows say %d", l.free, l.places-l.active))
	}
	return strings.Join(found, "; ")
}
