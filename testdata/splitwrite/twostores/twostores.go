// One implementation of the store inserts no parent, which says nothing of the other.

package twostores

import "database/sql"

type Store interface {
	AddPoll() (int, error)
	AddChoice(poll int) error
}

type Tables struct{ DB *sql.DB }

func (s Tables) AddPoll() (id int, err error) {
	err = s.DB.QueryRow("INSERT INTO polls DEFAULT VALUES RETURNING id").Scan(&id)
	return id, err
}

func (s Tables) AddChoice(poll int) error {
	_, err := s.DB.Exec("INSERT INTO choices (poll_id) VALUES ($1)", poll)
	return err
}

type Drafts struct{ DB *sql.DB }

func (s Drafts) AddPoll() (id int, err error) {
	err = s.DB.QueryRow("SELECT max(id) FROM drafts").Scan(&id)
	return id, err
}

func (Drafts) AddChoice(int) error { return nil }

func Create(s Store) error {
	id, err := s.AddPoll()
	if err != nil {
		return err
	}
	return s.AddChoice(id) // want `the new row stays without it \(orphan\)`
}
