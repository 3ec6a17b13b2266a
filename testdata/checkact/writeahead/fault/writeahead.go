// The password is set before the token is marked, so the cure must also move the mark.

package writeahead

import (
	"database/sql"
	"errors"
)

func Reset(db *sql.DB, token, hash string) error {
	var user int
	var used bool
	if err := db.QueryRow("SELECT user_id, used FROM resets WHERE token = $1", token).Scan(&user, &used); err != nil || used {
		return errors.New("no such token")
	}
	if _, err := db.Exec("UPDATE users SET hash = $1 WHERE id = $2", hash, user); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE resets SET used = true WHERE token = $1", token) // want "used twice.*make it before the write to users"
	return err
}

func Guess(db *sql.DB, user int, guess string) error {
	var code string
	var tries int
	if err := db.QueryRow("SELECT code, tries FROM codes WHERE user_id = $1", user).Scan(&code, &tries); err != nil || tries >= 5 {
		return errors.New("no more tries")
	}
	if guess != code {
		db.Exec("UPDATE codes SET tries = tries + 1 WHERE user_id = $1", user) // want "limit exceeded.*count each attempt before"
		return errors.New("wrong")
	}
	return nil
}
