// Package broken holds the sign-up as teams write it on the way to package fixed.
// Each type has one fault, and borrows the other layers from there:
//
//   - Counting and InsertSelect keep the limit in SQL (checkact).
//   - Leaky takes a Redis slot and keeps it on failure (slotleak).
//   - BareLock stands in for the lease (lockowner).
//   - SplitRoster stands in for the roster (splitwrite).
package broken
