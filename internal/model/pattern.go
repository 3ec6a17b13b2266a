package model

import (
	"net/http"
	"regexp"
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
		path = joinPaths(at.path, path)
	}
	if strings.Trim(path, unknownPath) == "" || r.path == unknownPath {
		return ""
	}
	if !strings.HasPrefix(path, unknownPath) {
		path = "/" + strings.TrimPrefix(path, "/")
	}
	return strings.TrimSpace(method + " " + slashes.ReplaceAllString(path, "/"))
}

// slashes matches what is left where a base path from the settings is empty.
var slashes = regexp.MustCompile(`//+`)

// joinPaths puts a router's path before that of a route beneath it.
func joinPaths(outer, path string) string {
	switch {
	case outer == "", strings.HasPrefix(path, outer) && strings.HasSuffix(outer, "/"): // a ServeMux passes the whole path on
		return path
	case path == "":
		return outer
	}
	return strings.TrimSuffix(outer, "/") + "/" + strings.TrimPrefix(path, "/")
}

// prefixes lists the paths to which a call confines its middleware, as fiber's Use("/admin", auth) does.
func (m *Host) prefixes(r *request) (paths []string) {
	for _, arg := range m.flatten(r.args) {
		if m.isText(arg) {
			paths = append(paths, m.Spell(arg, unknownPath))
		}
	}
	return paths
}

// mayBeginWith reports whether a request for a route's path may have a prefix. Each is known only up to its first parameter.
func mayBeginWith(path, prefix string) bool {
	fixed := func(pattern string) (start string, whole bool) {
		pattern = strings.ToLower(strings.Trim(pattern, "/"))
		if i := strings.IndexAny(pattern, ":*+"+unknownPath); i >= 0 {
			return pattern[:i], false
		}
		return pattern, true
	}
	start, whole := fixed(path)
	wanted, _ := fixed(prefix)
	return path == "" || strings.HasPrefix(start, wanted) || (!whole && strings.HasPrefix(wanted, start))
}
