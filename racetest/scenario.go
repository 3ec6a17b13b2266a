package racetest

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"runtime"
	"strings"
	"sync"
)

const maxActors = 3

// Scenario collects the actors of one order. The set-up function that fills it runs again for each order, and must put
// all that the actors change back as it was: racetest deletes nothing by itself.
type Scenario struct {
	ctx       context.Context
	actors    []func(context.Context) (string, error)
	invariant func(context.Context, *Order) error

	mu     sync.Mutex
	failed error
}

// Answer is how an actor ended.
type Answer struct {
	// Text is the value that it returned, or the status and body of its response.
	Text string
	// Err is its error. For a request it is set if the status is 400 or above.
	Err error
}

// Context is for the set-up's own work. It ends with the order.
func (s *Scenario) Context() context.Context { return s.ctx }

// Must ends the set-up, and with it the exploration, if err is not nil.
func (s *Scenario) Must(err error) {
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.failed = err
		runtime.Goexit()
	}
}

func (s *Scenario) failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failed
}

// Exec runs the set-up's statements, one after another.
func (s *Scenario) Exec(db *sql.DB, statements ...string) {
	for _, statement := range statements {
		if _, err := db.ExecContext(s.ctx, statement); err != nil {
			s.Must(fmt.Errorf("%s: %w", statement, err))
		}
	}
}

// Go adds an actor that succeeds or fails. The actors are named A, B and C in the order in which they are added.
func (s *Scenario) Go(actor func(context.Context) error) {
	s.actors = append(s.actors, func(ctx context.Context) (string, error) { return "", actor(ctx) })
}

// Ask adds an actor that also returns a value. Values are compared as JSON, or as %+v prints them if JSON would be empty.
func (s *Scenario) Ask(actor func(context.Context) (any, error)) {
	s.actors = append(s.actors, func(ctx context.Context) (string, error) {
		value, err := actor(ctx)
		if err != nil || value == nil {
			return "", err
		}
		if text, ok := value.(string); ok {
			return text, nil
		}
		if encoded, err := json.Marshal(value); err == nil && !strings.Contains(string(encoded), "{}") {
			return string(encoded), nil
		}
		return fmt.Sprintf("%+v", reflect.Indirect(reflect.ValueOf(value))), nil
	})
}

// Request adds an actor that sends a request to a handler. Its answer is the status, the Location header and the body.
// Make the request in the set-up, with [httptest.NewRequest]: its body can be read only once.
func (s *Scenario) Request(handler http.Handler, request *http.Request) {
	s.actors = append(s.actors, func(ctx context.Context) (string, error) {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, request.Clone(withValuesOf{ctx, request.Context()}))
		parts := fmt.Sprintln(response.Code, http.StatusText(response.Code), response.Header().Get("Location"), response.Body)
		text := strings.Join(strings.Fields(parts), " ")
		if response.Code >= http.StatusBadRequest {
			return text, errors.New(text)
		}
		return text, nil
	})
}

// withValuesOf is an actor's context, with what the test has put into a request's, such as the signed-in user.
type withValuesOf struct {
	context.Context
	values context.Context
}

func (c withValuesOf) Value(key any) any {
	if value := c.Context.Value(key); value != nil {
		return value
	}
	return c.values.Value(key)
}

// Invariant replaces the comparison with serial orders. check runs when the actors have ended, gets their answers and the timeline,
// and returns an error that describes the damage, or nil.
func (s *Scenario) Invariant(check func(ctx context.Context, order *Order) error) {
	s.invariant = check
}
