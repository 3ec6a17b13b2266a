// Package luatext reads Redis Lua scripts far enough to tell which commands they run on which keys.
package luatext

// Call is one redis.call or redis.pcall, in source order.
type Call struct {
	Command string // upper case
	Key     int    // n-1 for KEYS[n], also through a local; -1 for any other key
	// Args holds the remaining arguments: n-1 for ARGV[n], also through a local or tonumber; else -1.
	Args []int
	// Words holds the literal string arguments in upper case, such as NX and PX.
	Words []string
	// Sign is +1 or -1 where the call raises or lowers a counter, a negated amount included.
	Sign int
	// Conditional says that a test of an earlier call's result decides whether this one runs.
	Conditional bool
	// Compared says that such a test also looks at something that the caller passes, such as a token.
	Compared bool
}
