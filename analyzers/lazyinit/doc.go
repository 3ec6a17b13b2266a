// Package lazyinit reports a lazily built value that is published before it is populated.
//
// The first caller finds nothing, stores an empty value or sets the ready flag,
// and fills it afterwards. A second caller, who does not share the builder's lock
// from the store to the last fill, finds it in place and takes it for complete.
//
// Wrong:
//
//	if fees := t.fees.Load(); fees != nil {
//		return *fees
//	}
//	fees := map[string]int{}
//	t.fees.Store(&fees)
//	t.load(fees)
//	return fees
//
// Right:
//
//	if fees := t.fees.Load(); fees != nil {
//		return *fees
//	}
//	fees := map[string]int{}
//	t.load(fees)
//	t.fees.Store(&fees)
//	return fees
//
// sync.OnceValue does the same in one line. Three related faults are reported too:
// double-checked locking whose fast path reads a plain field; a fill that can fail
// after the value is in place, even under a lock; and a sync.Once whose error only
// the first caller gets.
//
// A library call counts as a fill if it is handed the value while that is still
// blank, as in rand.Read(key).
//
// These are not reported: containers for which empty is a finished state, hits
// that wait on a channel or a Once, objects that stay within one request, and
// values that start-up builds before the program serves.
package lazyinit
