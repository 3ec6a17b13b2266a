package main

import (
	"database/sql"
	"encoding/json"
	"errors"
	"log"
	"net/http"

	"github.com/racevet/racevet/reference/account"
	"github.com/racevet/racevet/reference/approval"
	"github.com/racevet/racevet/reference/registry"
	"github.com/racevet/racevet/reference/schemasync"
	"github.com/racevet/racevet/reference/signup"
)

var (
	errNoField   = errors.New("no such field")
	errNotLoaded = errors.New("the types are not loaded")
)

func mountReplica(mux *http.ServeMux, replica schemasync.Replica) {
	mux.HandleFunc("POST /tables", func(w http.ResponseWriter, r *http.Request) {
		reply(w, "ok", replica.Start(r.Context()))
	})
	mux.HandleFunc("GET /tables/{table}", func(w http.ResponseWriter, r *http.Request) {
		source, err := replica.Locate(r.Context(), r.PathValue("table"))
		reply(w, source, err)
	})
}

func mountRegistry(mux *http.ServeMux, types registry.Registry) {
	mux.HandleFunc("POST /types", func(w http.ResponseWriter, r *http.Request) {
		reply(w, "ok", types.Load(r.Context()))
	})
	mux.HandleFunc("PUT /types/{type}", func(w http.ResponseWriter, r *http.Request) {
		types.SetParent(r.PathValue("type"), r.FormValue("parent"))
		reply(w, "ok", nil)
	})
	mux.HandleFunc("GET /types/{type}", func(w http.ResponseWriter, r *http.Request) {
		if !types.Loaded() {
			refuse(w, errNotLoaded)
			return
		}
		reply(w, types.Fields(r.PathValue("type")), nil)
	})
	mux.HandleFunc("GET /types/{type}/{field}", func(w http.ResponseWriter, r *http.Request) {
		caption, ok := types.Caption(r.Context(), registry.FieldID{Type: r.PathValue("type"), Field: r.PathValue("field")})
		if !ok {
			refuse(w, errNoField)
			return
		}
		reply(w, caption, nil)
	})
}

func mountApprovals(mux *http.ServeMux, approvals approval.Service, db *sql.DB, submitted chan<- string) {
	mux.HandleFunc("POST /approvals", func(w http.ResponseWriter, r *http.Request) {
		id, err := approval.Submit(r.Context(), db, submitted, r.FormValue("title"))
		reply(w, id, err)
	})
	mux.HandleFunc("PUT /approvals/{id}", func(w http.ResponseWriter, r *http.Request) {
		reply(w, "ok", approvals.Approve(r.Context(), r.PathValue("id"), r.FormValue("approver")))
	})
	mux.HandleFunc("GET /approvals/{id}", func(w http.ResponseWriter, r *http.Request) {
		record, err := approval.Load(r.Context(), db, r.PathValue("id"))
		reply(w, record, err)
	})
}

func mountSignup(mux *http.ServeMux, path string, signups signup.Service) {
	mux.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
		req := signup.Request{Event: r.FormValue("event"), User: r.FormValue("user"), Holder: r.FormValue("holder")}
		reply(w, "ok", signups.SignUp(r.Context(), req))
	})
	mux.HandleFunc("DELETE "+path, func(w http.ResponseWriter, r *http.Request) {
		reply(w, "ok", signups.Cancel(r.Context(), r.FormValue("event"), r.FormValue("user")))
	})
}

func mountAccounts(mux *http.ServeMux, path string, accounts account.Service) {
	mux.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
		reply(w, "ok", accounts.Create(r.Context(), r.FormValue("email"), r.FormValue("plan")))
	})
	mux.HandleFunc("POST "+path+"/invitations", func(w http.ResponseWriter, r *http.Request) {
		reply(w, "ok", accounts.Invite(r.Context(), r.FormValue("email")))
	})
}

func reply[T any](w http.ResponseWriter, body T, err error) {
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(body); err != nil {
		log.Print(err)
	}
}

var statuses = map[error]int{
	errNoField:                 http.StatusNotFound,
	errNotLoaded:               http.StatusServiceUnavailable,
	sql.ErrNoRows:              http.StatusNotFound,
	schemasync.ErrUnknownTable: http.StatusNotFound,
	approval.ErrNotFound:       http.StatusNotFound,
	signup.ErrNoEvent:          http.StatusNotFound,
	signup.ErrNotSignedUp:      http.StatusNotFound,
	signup.ErrFull:             http.StatusConflict,
	signup.ErrDuplicate:        http.StatusConflict,
	account.ErrTaken:           http.StatusConflict,
}

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	for refusal, code := range statuses {
		if errors.Is(err, refusal) {
			status = code
		}
	}
	http.Error(w, err.Error(), status)
}
