// The album stays hidden until its pages are there, and the job is running until it has an outcome.

package intent

import "database/sql"

func Upload(db *sql.DB, pages []string) error {
	var id int
	if err := db.QueryRow("INSERT INTO albums (shown) VALUES (false) RETURNING id").Scan(&id); err != nil {
		return err
	}
	for _, page := range pages {
		if _, err := db.Exec("INSERT INTO pages (album_id, text) VALUES ($1, $2)", id, page); err != nil {
			return err
		}
	}
	_, err := db.Exec("UPDATE albums SET shown = true WHERE id = $1", id)
	return err
}

func Run(db *sql.DB, job int, work func() bool) error {
	if _, err := db.Exec("UPDATE jobs SET phase = 'running' WHERE id = $1 AND phase = 'new'", job); err != nil {
		return err
	}
	if _, err := db.Exec("INSERT INTO runs (job_id) VALUES ($1)", job); err != nil {
		return err
	}
	phase := "failed"
	if work() {
		phase = "done"
	}
	_, err := db.Exec("UPDATE jobs SET phase = $1 WHERE id = $2", phase, job)
	return err
}
