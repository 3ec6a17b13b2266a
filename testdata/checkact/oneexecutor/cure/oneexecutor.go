// The helper gives back the count of a conditional write.

package oneexecutor

import "database/sql"

type Store struct{ db *sql.DB }

func (s *Store) exec(query string, args ...any) (int64, error) {
	res, err := s.db.Exec(query, args...)
	if err != nil {
		return 0, err
	}
	return res.RowsAffected()
}

func (s *Store) Reward(referral, member int) error {
	var paid bool
	if err := s.db.QueryRow("SELECT paid FROM referrals WHERE id = $1", referral).Scan(&paid); err != nil {
		return err
	}
	if paid {
		return nil
	}
	if n, err := s.exec("UPDATE referrals SET paid = true WHERE id = $1 AND paid = false", referral); err != nil || n == 0 {
		return err
	}
	_, err := s.exec("INSERT INTO rewards (member_id) VALUES ($1)", member)
	return err
}
