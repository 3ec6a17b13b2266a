// Each variable holds the same wrapper, bound to a table of its own.
package main

import (
	"net/http"
	"os"

	"github.com/jinzhu/gorm"
)

type Table interface {
	For(model any) Table
	Size() int
	Add(row any)
}

type table struct{ db *gorm.DB }

func (t *table) For(model any) Table { return &table{t.db.Model(model)} }
func (t *table) Add(row any)         { t.db.Create(row) }

func (t *table) Size() (n int) {
	t.db.Count(&n)
	return n
}

type Boat struct{ ID uint }

type Berth struct{ ID uint }

var boats, berths, spare, lost Table

func main() {
	db, _ := gorm.Open("postgres", "")
	boats = &table{db.Model(&Boat{})}
	berths = &table{db.Model(&Berth{})}
	if len(os.Args) > 1 {
		spare = berths.For(&Berth{})
	}
	http.HandleFunc("/spare", addSpare)
	http.HandleFunc("/berths", addBerth)
	http.HandleFunc("/boats", addBoat)
	http.ListenAndServe(":8080", nil)
}

func addBerth(http.ResponseWriter, *http.Request) {
	if berths.Size() < 10 {
		berths.Add(&Berth{}) // want `checkact: .*berths.*limit exceeded`
	}
}

func addSpare(http.ResponseWriter, *http.Request) {
	if spare.Size() < 5 {
		spare.Add(&Berth{}) // want `checkact: .*berths.*limit exceeded`
	}
}

// Nothing says which table lost counts, so it is not taken for that of the first wrapper.
func addBoat(http.ResponseWriter, *http.Request) {
	if lost.Size() < 10 {
		boats.Add(&Boat{})
	}
}
