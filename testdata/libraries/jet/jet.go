package jet

import (
	"context"
	"database/sql"
	"errors"

	. "github.com/go-jet/jet/v2/postgres"
	"github.com/go-jet/jet/v2/qrm"
)

const Schema = "CREATE TABLE rowers (id bigserial PRIMARY KEY, email text UNIQUE, nick text, metres bigint)"

var errRefused = errors.New("refused")

func Enrol(ctx context.Context, db *sql.DB, rower Rower) error {
	var found Rower
	err := SELECT(Rowers.AllColumns).FROM(Rowers).WHERE(Rowers.Nick.EQ(String(rower.Nick))).QueryContext(ctx, db, &found)
	if !errors.Is(err, qrm.ErrNoRows) {
		return errRefused
	}
	_, err = Rowers.INSERT(Rowers.MutableColumns).MODEL(rower).ExecContext(ctx, db) // want `checkact: .*nothing in rowers by nick.*duplicate`
	return err
}

func EnrolByEmail(db *sql.DB, email string) error {
	var found struct{ Count int }
	if err := Rowers.SELECT(COUNT(STAR)).WHERE(Rowers.Email.EQ(String(email))).Query(db, &found); err != nil || found.Count > 0 {
		return errRefused
	}
	_, err := Rowers.INSERT(Rowers.Email).VALUES(email).Exec(db)
	return err
}

func EnrolFew(db *sql.DB, email string) error {
	var crew struct{ Size int }
	if err := Rowers.SELECT(COUNT(Rowers.ID).AS("size")).Query(db, &crew); err != nil || crew.Size >= 8 {
		return errRefused
	}
	_, err := Rowers.INSERT(Rowers.Email).VALUES(email).Exec(db) // want `checkact: .*limit exceeded`
	return err
}

func byID(id int64) SelectStatement {
	return Rowers.SELECT(Rowers.AllColumns).WHERE(Rowers.ID.EQ(Int(id)))
}

func Log(db *sql.DB, id, metres int64) error {
	var rower Rower
	if err := byID(id).Query(db, &rower); err != nil {
		return err
	}
	_, err := Rowers.UPDATE(Rowers.Metres).SET(rower.Metres + metres).WHERE(Rowers.ID.EQ(Int(id))).Exec(db) // want `checkact: .*lost update`
	return err
}

func LogLocked(db *sql.DB, id, metres int64) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var rower Rower
	if err := byID(id).FOR(UPDATE()).Query(tx, &rower); err != nil {
		return err
	}
	if _, err := Rowers.UPDATE().SET(Rowers.Metres.SET(Int(rower.Metres + metres))).WHERE(Rowers.ID.EQ(Int(id))).Exec(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func deduct(metres int64) UpdateStatement {
	return Rowers.UPDATE().SET(Rowers.Metres.SET(Rowers.Metres.SUB(Int(metres))))
}

func Redeem(db *sql.DB, id, metres int64) error {
	var rower Rower
	if err := byID(id).Query(db, &rower); err != nil || rower.Metres < metres {
		return errRefused
	}
	_, err := deduct(metres).WHERE(Rowers.ID.EQ(Int(id))).Exec(db) // want `checkact: .*limit exceeded`
	return err
}

func RedeemIfCovered(db *sql.DB, id, metres int64) error {
	var rower Rower
	if err := byID(id).Query(db, &rower); err != nil || rower.Metres < metres {
		return errRefused
	}
	result, err := deduct(metres).WHERE(Rowers.ID.EQ(Int(id)).AND(Rowers.Metres.GT_EQ(Int(metres)))).Exec(db)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errRefused
	}
	return nil
}
