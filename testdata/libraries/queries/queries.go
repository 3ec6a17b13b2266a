package queries

import (
	"database/sql"
	"embed"
	"errors"

	"github.com/knadh/goyesql/v2"
)

var errRefused = errors.New("refused")

//go:embed count_jars.sql
var countJars string

//go:embed *.sql
var files embed.FS

func Shelve(db *sql.DB, shelf int) error {
	var n int
	if err := db.QueryRow(countJars, shelf).Scan(&n); err != nil || n >= 8 {
		return errRefused
	}
	text, err := files.ReadFile("add_jar.sql")
	if err != nil {
		return err
	}
	_, err = db.Exec(string(text), shelf) // want `checkact: .*jars.*limit exceeded`
	return err
}

func FillByName(db *sql.DB, named goyesql.Queries, id int) error {
	var sweets int
	if err := db.QueryRow(named["get-jar"].Query, id).Scan(&sweets); err != nil {
		return err
	}
	_, err := db.Exec(named["set-jar"].Query, sweets+1, id) // want `checkact: .*jars.sweets.*lost update`
	return err
}

type Statements struct {
	GetJar  *sql.Stmt `query:"get-jar"`
	Refill  *sql.Stmt `query:"set-jar"`
	SwapJar *sql.Stmt `query:"swap-jar"`
}

func Load(db *sql.DB, text []byte) (*Statements, error) {
	s := new(Statements)
	return s, goyesql.ScanToStruct(s, goyesql.MustParseBytes(text), db)
}

func (s *Statements) Fill(id int) error {
	var sweets int
	if err := s.GetJar.QueryRow(id).Scan(&sweets); err != nil {
		return err
	}
	_, err := s.Refill.Exec(sweets+1, id) // want `checkact: .*jars.sweets.*lost update`
	return err
}

func (s *Statements) FillIfUnchanged(id int) error {
	var sweets int
	if err := s.GetJar.QueryRow(id).Scan(&sweets); err != nil {
		return err
	}
	result, err := s.SwapJar.Exec(sweets+1, id, sweets)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errRefused
	}
	return nil
}
