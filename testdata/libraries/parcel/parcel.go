// Package parcel serves the fixtures of listeners. Without -strict, a write over Relabel's
// is reported only if it is asynchronous, so only if the listener is recognized.
package parcel

import "database/sql"

var DB *sql.DB

type Parcel struct{ Label, State string }

func Load() (p Parcel) {
	DB.QueryRow("SELECT label, state FROM parcels WHERE id = 1").Scan(&p.Label, &p.State)
	return p
}

func Relabel(label string) { DB.Exec("UPDATE parcels SET label = ? WHERE id = 1", label) }

func Save(label, state string) {
	DB.Exec("UPDATE parcels SET label = ?, state = ? WHERE id = 1", label, state)
}
