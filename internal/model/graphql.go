package model

import (
	"go/token"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/trace"
)

// serveResolvers makes a handler of each resolver of a schema, and gives the server, which can be mounted behind middleware.
// The root has a method for each type, and that gives an object with a method for each field:
//
//	schema.resolvers.Mutation().CreateOrder(ctx, input)
func (m *Host) serveResolvers(r *request) *interp.Value {
	server := m.newRouter(nil, false)
	for _, typeOf := range m.FunctionsIn(m.rootResolver(r.arg(0)), token.IsExported) {
		if fn := typeOf.Callee.Fn; len(typeOf.Params()) == 0 && len(fn.Results()) == 1 && fn.Results()[0].Kind == flow.Interface {
			m.serveFields(interp.OrNil(m.Call(typeOf, nil, fn.Results()[0])), server)
		}
	}
	return handleValue(r.result, &handle{router: server})
}

func (m *Host) rootResolver(schema *interp.Value) *interp.Value {
	if object := m.Likely(schema); object.Op == trace.OpAddr {
		for _, field := range object.Cell.Fields {
			if slices.Contains(catalog.ResolverFields, field.Name) {
				return m.Peek(field)
			}
		}
	}
	return interp.NilValue
}

// serveFields leaves out the methods that an object only has from the root, which it embeds.
func (m *Host) serveFields(resolver *interp.Value, server *router) {
	own := m.Likely(resolver)
	for _, field := range m.FunctionsIn(resolver, token.IsExported) {
		params := field.Callee.Fn.Params()
		isOwn := own.Op != trace.OpAddr || params[0].Deref().Name == own.Cell.Type.Name
		if isOwn && slices.ContainsFunc(params, (*flow.Type).IsContext) {
			m.serve(field, server)
		}
	}
}
