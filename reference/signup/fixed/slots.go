package fixed

import (
	"context"
	"database/sql"
	"errors"

	"github.com/redis/go-redis/v9"

	"github.com/racevet/racevet/reference/signup"
)

const selectPlaces = `SELECT e.places, s.id FROM events e
	LEFT JOIN signups s ON s.event_id = e.id AND s.active = 1 WHERE e.id = ?`

// KEYS[1] counts the free places, and KEYS[2] is the set of ids that hold one.
// The set makes each script safe to repeat, as go-redis does when a reply is lost.
var (
	seedSlots = redis.NewScript(`-- seed the slots if missing
if redis.call('EXISTS', KEYS[1]) == 1 then
	return 0
end
redis.call('SET', KEYS[1], ARGV[1] - (#ARGV - 1))
redis.call('DEL', KEYS[2])
for i = 2, #ARGV do
	redis.call('SADD', KEYS[2], ARGV[i])
end
return 1`)

	takeSlot = redis.NewScript(`-- take a slot
local free = redis.call('GET', KEYS[1])
if not free then
	return -1
end
if redis.call('SISMEMBER', KEYS[2], ARGV[1]) == 1 then
	return 1
end
if tonumber(free) <= 0 then
	return 0
end
redis.call('DECR', KEYS[1])
redis.call('SADD', KEYS[2], ARGV[1])
return 1`)

	releaseSlot = redis.NewScript(`-- give the slot back
if redis.call('SREM', KEYS[2], ARGV[1]) == 0 or redis.call('EXISTS', KEYS[1]) == 0 then
	return 0
end
redis.call('INCR', KEYS[1])
return 1`)
)

// The replies of takeSlot, beside 1 for success.
const (
	unseeded = -1
	soldOut  = 0
)

var errCounterLost = errors.New("the slot counter vanished right after it was seeded")

// Slots counts each event's free places in Redis. The active rows in SQL are the truth that seeds it.
type Slots struct {
	db  *sql.DB
	rdb *redis.Client
}

// NewSlots returns the counters in rdb for the events in db.
func NewSlots(db *sql.DB, rdb *redis.Client) *Slots { return &Slots{db: db, rdb: rdb} }

func freeKey(event string) string    { return "signup:free:" + event }
func holdersKey(event string) string { return "signup:holders:" + event }

// Take reserves a place for a sign-up id, or returns signup.ErrFull.
func (s *Slots) Take(ctx context.Context, event, id string) error {
	keys := []string{freeKey(event), holdersKey(event)}
	reply, err := takeSlot.Run(ctx, s.rdb, keys, id).Int()
	if err == nil && reply == unseeded {
		if err := s.seed(ctx, event); err != nil {
			return err
		}
		reply, err = takeSlot.Run(ctx, s.rdb, keys, id).Int()
	}
	switch {
	case err != nil:
		// The script may have run all the same.
		return errors.Join(err, s.Release(ctx, event, id))
	case reply == unseeded:
		return errCounterLost
	case reply == soldOut:
		return signup.ErrFull
	}
	return nil
}

// Release gives back the place that id holds, if it holds one. It works after ctx has been cancelled.
func (s *Slots) Release(ctx context.Context, event, id string) error {
	ctx, cancel := detached(ctx)
	defer cancel()
	return releaseSlot.Run(ctx, s.rdb, []string{freeKey(event), holdersKey(event)}, id).Err()
}

// Free returns the number of free places, and seeds the counter if it is missing.
func (s *Slots) Free(ctx context.Context, event string) (int, error) {
	free, err := s.rdb.Get(ctx, freeKey(event)).Int()
	if !errors.Is(err, redis.Nil) {
		return free, err
	}
	if err := s.seed(ctx, event); err != nil {
		return 0, err
	}
	return s.rdb.Get(ctx, freeKey(event)).Int()
}

// seed sets a missing counter. A caller that comes second changes nothing, however old its rows are.
func (s *Slots) seed(ctx context.Context, event string) error {
	places, holders, err := s.occupancy(ctx, event)
	if err != nil {
		return err
	}
	args := []any{places}
	for _, id := range holders {
		args = append(args, id)
	}
	return seedSlots.Run(ctx, s.rdb, []string{freeKey(event), holdersKey(event)}, args...).Err()
}

func (s *Slots) occupancy(ctx context.Context, event string) (places int, holders []string, err error) {
	rows, err := s.db.QueryContext(ctx, selectPlaces, event)
	if err != nil {
		return 0, nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	exists := false
	for rows.Next() {
		var id sql.NullString
		if err := rows.Scan(&places, &id); err != nil {
			return 0, nil, err
		}
		exists = true
		if id.Valid {
			holders = append(holders, id.String)
		}
	}
	if err := rows.Err(); err != nil {
		return 0, nil, err
	}
	if !exists {
		return 0, nil, signup.ErrNoEvent
	}
	return places, holders, nil
}
