// Package deferstate reports success that is announced on every path.
//
// A deferred call sets a loaded, ready or completed state, or fires the event, and
// so does it after a failure too. Others then act on work that was never done.
//
// Wrong:
//
//	func (n *Node) warmUp(ctx context.Context) error {
//		defer n.ready.Store(true)
//		return n.load(ctx)
//	}
//
// Right:
//
//	func (n *Node) warmUp(ctx context.Context) error {
//		if err := n.load(ctx); err != nil {
//			return err
//		}
//		n.ready.Store(true)
//		return nil
//	}
//
// A deferred function may also test a named error result. A local err that a
// failing return does not set is no guard.
//
// A flag means success if it lets later callers skip the work and use its result.
// Elsewhere success is known by name: loaded, ready, synced, initialized, completed,
// succeeded and the like. Keeping the error beside the state is a cure only if
// every reader of the state looks at the error too.
//
// These are not reported: close and WaitGroup.Done, a defer that passes the error
// on, and one that undoes the function's own first write.
package deferstate
