// A library function changes each element in place.

package inplace

import (
	"maps"
)

type Bucket struct{ expiry map[string]int }

func Sweep(buckets []*Bucket, now int) {
	for _, b := range buckets {
		if len(b.expiry) == 0 {
			return // want `skipped work`
		}
		maps.DeleteFunc(b.expiry, func(_ string, at int) bool { return at < now })
	}
}
