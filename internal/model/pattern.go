package model

import (
	"net/http"
	"slices"
	"strings"
)

var httpMethods = []string{
	http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions,
}

// unknownPath stands for a part of a path that is computed.
const unknownPath = "…"

// pattern finds the method and the path that a call of a router names, for messages. Either may be empty.
//
//	r.POST("/seats", h)    r.Handle("POST", "/seats", h)    mux.HandleFunc("POST /seats", h)    r.Group("/api")
func (m *Host) pattern(r *request) (method, path string) {
	if name := strings.ToUpper(r.callee.Name); slices.Contains(httpMethods, name) {
		method = name
	}
	for _, arg := range r.args {
		if !m.isText(arg) {
			continue
		}
		for word := range strings.FieldsSeq(m.Spell(arg, unknownPath)) {
			if slices.Contains(httpMethods, word) {
				method = word
			} else if !slices.ContainsFunc(listens, func(name string) bool { return strings.HasPrefix(r.callee.Name, name) }) {
				path = word
			}
		}
	}
	return method, path
}

// listens begins the names of the calls whose text is an address, and no path.
var listens = []string{"Listen", "Run", "Start"}

// title spells the route of the router's handlers. It is empty if nothing of their own path is known.
func (r *router) title() string {
	var method, path string
	for at := r; at != nil; at = at.parent {
		if method == "" {
			method = at.method
		}
		switch {
		case at.path == "", strings.HasPrefix(path, at.path) && strings.HasSuffix(at.path, "/"): // a ServeMux passes the whole path on
		case path == "":
			path = at.path
		default:
			path = strings.TrimSuffix(at.path, "/") + "/" + strings.TrimPrefix(path, "/")
		}
	}
	if strings.Trim(path, unknownPath) == "" || r.path == unknownPath {
		return ""
	}
	if !strings.HasPrefix(path, unknownPath) {
		path = "/" + strings.TrimPrefix(path, "/")
	}
	return strings.TrimSpace(method + " " + path)
}
