// A task comes down a channel, and only the type of its field says which table it uses.

package main

import (
	"net/http"

	"gorm.io/gorm"
)

type Photo struct {
	ID, Bytes int
	Caption   string
}

type repository[T any] interface {
	get(id int) *T
	put(v *T)
}

type table[T any] struct{ db *gorm.DB }

func (t table[T]) get(id int) *T {
	v := new(T)
	t.db.First(v, id)
	return v
}

func (t table[T]) put(v *T) { t.db.Save(v) }

func open[T any](db *gorm.DB) repository[T] { return table[T]{db} }

type task struct {
	photos repository[Photo]
	id     int
}

func main() {
	db, _ := gorm.Open(nil)
	tasks := make(chan task)
	go func() {
		for t := range tasks {
			photo := t.photos.get(t.id)
			photo.Bytes = 1
			t.photos.put(photo) // want `lost update`
		}
	}()
	http.HandleFunc("/measure", func(http.ResponseWriter, *http.Request) { tasks <- task{open[Photo](db), 1} })
	http.HandleFunc("/caption", func(_ http.ResponseWriter, r *http.Request) {
		db.Model(&Photo{}).Where("id = ?", r.FormValue("id")).Update("caption", r.FormValue("text"))
	})
	http.ListenAndServe(":80", nil)
}
