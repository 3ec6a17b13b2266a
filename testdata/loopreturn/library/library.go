// Who has been told, whose failure it is, and which filters make a loop a search.

package library

import (
	"context"
	"encoding/json"
	"log"
	"net/http"
)

type Page interface {
	Locked() bool
	Defaults() map[string]string
	Publish(ctx context.Context) error
	Save(ctx context.Context, text []byte) error
}

func mayEdit(w http.ResponseWriter, page Page) bool {
	if page.Locked() {
		http.Error(w, "locked", http.StatusForbidden)
		return false
	}
	return true
}

func Answered(w http.ResponseWriter, r *http.Request, pages []Page) {
	for _, page := range pages {
		if page == nil {
			continue
		}
		if !mayEdit(w, page) {
			return
		}
		_ = page.Publish(r.Context())
	}
	w.WriteHeader(http.StatusNoContent)
}

func Unanswered(w http.ResponseWriter, r *http.Request, pages []Page) {
	for _, page := range pages {
		if page.Locked() {
			return // want "left alone"
		}
		_ = page.Publish(r.Context())
	}
	w.WriteHeader(http.StatusNoContent)
}

func Encoding(ctx context.Context, pages map[string]Page) {
	for _, page := range pages {
		text, err := json.Marshal(page.Defaults())
		if err != nil {
			log.Print(err)
			return
		}
		if err := page.Save(ctx, text); err != nil {
			log.Print(err)
			return // want "fails"
		}
	}
}

type Reader struct {
	ID      int
	Private bool
	Shelf   string
	State   string
}

func Excepted(ctx context.Context, readers []Reader, author *int, send func(context.Context, int) error) error {
	for _, reader := range readers {
		if reader.Private && (author == nil || reader.ID != *author) {
			return nil // want "left alone"
		}
		if err := send(ctx, reader.ID); err != nil {
			return err
		}
	}
	return nil
}

type Desk interface {
	Loan(ctx context.Context, reader int) (string, error)
	Recall(ctx context.Context, loan string) error
}

func Class(ctx context.Context, desk Desk, readers []Reader, shelf string) {
	for _, reader := range readers {
		if reader.Shelf != shelf || reader.State != "late" {
			continue
		}
		loan, _ := desk.Loan(ctx, reader.ID)
		if loan == "" {
			return // want "lacks"
		}
		_ = desk.Recall(ctx, loan)
	}
}

func Key(ctx context.Context, desk Desk, readers []Reader, id int) {
	for _, reader := range readers {
		if reader.ID != id {
			continue
		}
		loan, _ := desk.Loan(ctx, reader.ID)
		if loan == "" {
			return
		}
		_ = desk.Recall(ctx, loan)
	}
}
