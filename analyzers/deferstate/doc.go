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
// What a state is called has no say. A deferred write means success if
//
//   - later callers skip the work on account of it, and get no error;
//   - a reader refuses its callers until it is there;
//   - it stands beside data that only a success stores, and is never taken back;
//   - it is the status of a row, other than the one in which the row waits for work;
//   - it is a time from which the next run goes on, or by which a reader takes
//     the data beside it for fresh.
//
// A deferred message, or a hook beside such data, means success if it says nothing
// of the outcome. Keeping the error beside the state is a cure only if every reader
// of the state looks at the error too.
//
// These are not reported: close and WaitGroup.Done, the end of a worker's loop, a
// state that shuts callers out, a time that paces the attempts, and a defer that
// undoes the function's own first write. A flag of which the program shows nothing
// either way is reported only under -strict.
package deferstate
