package main

import (
	"context"
	"database/sql"
	"errors"
	"net/http"

	"github.com/99designs/gqlgen/graphql/handler"
)

type Resolver struct{ db *sql.DB }

type mutationResolver struct{ *Resolver }

func (r *Resolver) Mutation() MutationResolver { return &mutationResolver{r} }

func (r *mutationResolver) Book(ctx context.Context, room int) (bool, error) {
	var taken int
	if err := r.db.QueryRowContext(ctx, "SELECT count(*) FROM beds WHERE room = $1", room).Scan(&taken); err != nil || taken >= 4 {
		return false, errors.New("full")
	}
	_, err := r.db.ExecContext(ctx, "INSERT INTO beds (room) VALUES ($1)", room) // want `checkact: .*limit exceeded.*mutationResolver.Book`
	return true, err
}

func main() {
	db, _ := sql.Open("postgres", "")
	http.Handle("/query", handler.New(NewExecutableSchema(&Resolver{db})))
	http.ListenAndServe("127.0.0.1:8080", nil)
}
