// The service locks inside a transaction that the context carries.

package contexttx

import (
	"context"
	"database/sql"
	"errors"

	"racevet.test/fixtures/txlock/contexttx/fault/keyed"
	"racevet.test/fixtures/txlock/contexttx/fault/store"
)

type runner interface {
	Do(context.Context, func(context.Context) error) error
}

type Service struct {
	work  runner
	locks keyed.Mutex
	repo  store.DB
}

func New(db *sql.DB) *Service { return &Service{work: store.DB{Pool: db}, repo: store.DB{Pool: db}} }

func (s *Service) Park(ctx context.Context, lot string) error {
	return s.work.Do(ctx, func(ctx context.Context) error { return s.park(ctx, lot) })
}

func (s *Service) park(ctx context.Context, lot string) error {
	defer s.locks.Lock(lot)() // want "txlock.*limit exceeded"
	n, err := s.repo.Cars(ctx, lot)
	if err != nil {
		return err
	}
	if n >= 40 {
		return errors.New("lot is full")
	}
	return s.repo.AddCar(ctx, lot)
}
