// Package stalecache reports a setter that leaves a derived cache standing.
//
// One method computes a field from other fields the first time it is asked, and
// keeps it. Another method changes one of those inputs and does not reset the
// field, so every later caller gets the value of the old inputs.
//
// Wrong:
//
//	func (q *Quote) Total() int {
//		if !q.summed {
//			q.total, q.summed = q.price*q.count, true
//		}
//		return q.total
//	}
//
//	func (q *Quote) SetCount(n int) { q.count = n }
//
// Right:
//
//	func (q *Quote) SetCount(n int) { q.count, q.summed = n, false }
//
// Any write to the cache or to what its guard reads counts as a reset: an update
// in place, clear, or a revision number. Caches that derive from other caches must
// all be reset. An exported field is taken for a default, not a cache. A method
// that puts an input back before it returns has not changed it.
//
// The fault takes a fill, then the setter, then a read, on one object. So a setter
// is reported if the program calls it in that order, or on a long-lived object
// while it serves; if a library exports it; or if another setter does reset the
// cache. A builder that is used once, and wiring at start-up, are not reported.
package stalecache
