//go:build !linux

package heap

// SaveAddresses is needed only on Linux.
func SaveAddresses() {}

func addressesLeft() (left int64, limited bool) { return 0, false }
