package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/internal/site/sitetest"
)

type exchange struct {
	request string
	status  int
	body    string
}

func send(handler http.Handler, request string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(request, " ")
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(method, target, nil))
	return response
}

func serve(t *testing.T, faulty bool, exchanges []exchange) {
	sitetest.Each(t, func(t *testing.T, s *site.Site) {
		handler, err := start(t.Context(), s, faulty)
		require.NoError(t, err)
		for _, want := range exchanges {
			got := send(handler, want.request)
			assert.Equal(t, want.status, got.Code, "%s: %s", want.request, got.Body)
			assert.Contains(t, got.Body.String(), want.body, want.request)
		}
	})
}

// bothSides is what even the broken forms get right, one request at a time.
var bothSides = []exchange{
	{"POST /tables", 200, "ok"},
	{"GET /tables/refunds", 200, "shop"},
	{"GET /tables/nothing", 404, ""},
	{"GET /types/invoice", 503, ""},
	{"POST /types", 200, "ok"},
	{"PUT /types/invoice?parent=document", 200, "ok"},
	{"PUT /types/document?parent=invoice", 200, "ok"},
	{"GET /types/invoice", 200, `["total","title"]`},
	{"GET /types/invoice/title", 200, "TITLE"},
	{"GET /types/invoice/nothing", 404, ""},
	{"PUT /approvals/nothing?approver=manager", 404, ""},
	{"POST /signups?event=nothing&user=u1&holder=u1", 404, ""},
	{"POST /signups?event=talk&user=u1&holder=u1", 200, "ok"},
	{"POST /signups?event=talk&user=u1&holder=u1", 409, "already"},
	{"POST /signups?event=talk&user=u2&holder=u2", 200, "ok"},
	{"POST /signups?event=talk&user=u3&holder=u3", 409, "full"},
	{"DELETE /signups?event=talk&user=u1", 200, "ok"},
	{"DELETE /signups?event=talk&user=u1", 404, ""},
	{"POST /signups?event=talk&user=u1&holder=u1", 200, "ok"},
	{"POST /accounts?email=a@example.com&plan=nothing", 404, ""},
	{"POST /accounts?email=a@example.com&plan=paid", 200, "ok"},
	{"POST /accounts?email=a@example.com&plan=free", 409, ""},
	{"POST /accounts/invitations?email=a@example.com", 409, ""},
}

func TestBrokenFormsServe(t *testing.T) { serve(t, true, bothSides) }

func TestFixedFormsServe(t *testing.T) {
	serve(t, false, append([]exchange{{"POST /accounts/independent?email=b@example.com&plan=free", 200, "ok"}}, bothSides...))
}

func TestApproval(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, s *site.Site) {
		handler, err := start(t.Context(), s, false)
		require.NoError(t, err)
		var id string
		require.NoError(t, json.Unmarshal(send(handler, "POST /approvals?title=budget").Body.Bytes(), &id))
		assert.Equal(t, 200, send(handler, "PUT /approvals/"+id+"?approver=manager").Code)
		// The listener takes a second record only when it has filed the first.
		assert.Equal(t, 200, send(handler, "POST /approvals?title=travel").Code)
		assert.Regexp(t, `"Status":"approved","Approver":"manager","Receipt":"\w+"`, send(handler, "GET /approvals/"+id).Body.String())
	})
}
