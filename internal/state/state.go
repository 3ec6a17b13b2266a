// Package state names the kinds of shared state, and what an operation can do to them.
package state

// Store is a kind of shared state.
type Store uint8

// The stores.
const (
	Memory Store = iota
	Table        // SQL tables and document collections
	Keys         // Redis and other key-value stores
)

// Verb is what an operation does to a store.
type Verb uint8

// The verbs.
const (
	NoVerb Verb = iota // the text or the builder decides
	Get
	Set    // overwrites a value, or updates rows
	Insert // adds a row or a member
	Add    // changes a number by an amount
	Delete // removes rows, or a key
	Remove // removes a member
	Clear  // removes everything
	Claim  // writes only if nobody else has, and tells
	Take   // replaces or removes a value, and gives the old one
	Expire
	Rename
)

// Work is what a call does to the world outside the program.
type Work uint8

// The kinds of work.
const (
	Repeatable Work = iota // it may well be done twice, as a look-up or a close may
	Creates                // it makes something, and fails if that exists
	Spends                 // it hands something out, or sets something going
	Announces              // as Spends, by a message to whoever listens
)
