package main

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
)

// This has the shape of what gqlgen generates.

type MutationResolver interface {
	Book(ctx context.Context, room int) (bool, error)
}

type ResolverRoot interface{ Mutation() MutationResolver }

type executableSchema struct {
	graphql.ExecutableSchema
	resolvers ResolverRoot
}

func NewExecutableSchema(root ResolverRoot) graphql.ExecutableSchema {
	return &executableSchema{resolvers: root}
}

func (e *executableSchema) Exec(ctx context.Context) graphql.ResponseHandler {
	operation := graphql.GetOperationContext(ctx)
	return func(ctx context.Context) *graphql.Response {
		operation.ResolverMiddleware(ctx, func(ctx context.Context) (any, error) { return e.resolvers.Mutation().Book(ctx, 1) })
		return new(graphql.Response)
	}
}
