// The second handle is another database.

package otherdatabase

import "database/sql"

type Stores struct {
	orders  *sql.DB
	metrics *sql.DB
}

func Open(ordersDSN, metricsDSN string) (*Stores, error) {
	orders, err := sql.Open("mysql", ordersDSN)
	if err != nil {
		return nil, err
	}
	metrics, err := sql.Open("clickhouse", metricsDSN)
	if err != nil {
		return nil, err
	}
	return &Stores{orders, metrics}, nil
}

func (s *Stores) Cancel(id int) error {
	tx, err := s.orders.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("DELETE FROM preorders WHERE id = ?", id); err != nil {
		return err
	}
	if _, err := s.metrics.Exec("INSERT INTO clicks (kind) VALUES ('cancel')"); err != nil {
		return err
	}
	return tx.Commit()
}
