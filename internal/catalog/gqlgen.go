package catalog

// ResolverFields names the field in which a generated schema keeps its root resolver, in older and in newer versions.
var ResolverFields = []string{"resolvers", "Resolvers"}

// What gqlgen generates is far larger than the resolvers, and calls them through function values that only the library fills.
// So each resolver is a handler by itself, and that code is not run.
func init() {
	register(&Library{Paths: []string{"github.com/99designs/gqlgen/graphql/handler"}, Default: Pure, Routes: true, Funcs: map[string]Func{
		".New .NewDefaultServer": does(Resolvers), "Server.ServeHTTP": does(Delegate),
	}})
	register(&Library{Paths: []string{"github.com/99designs/gqlgen/graphql"}, Default: Pure, StandsIn: "ExecutableSchema"})
}
