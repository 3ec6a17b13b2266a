package heap

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// SaveAddresses starts the program anew if it runs under ulimit -v, and does nothing otherwise. Call it first in main.
// In a build with cgo, glibc reserves 64 MiB for each thread, and can only be told not to before the program starts.
func SaveAddresses() {
	const arenas = "MALLOC_ARENA_MAX"
	if _, limited := ulimit(syscall.RLIMIT_AS); !limited || os.Getenv(arenas) != "" {
		return
	}
	if self, err := os.Executable(); err == nil && os.Setenv(arenas, "1") == nil {
		_ = syscall.Exec(self, os.Args, os.Environ()) // If it fails, this process goes on with what it has.
	}
}

func ulimit(resource int) (size int64, limited bool) {
	var limit syscall.Rlimit
	err := syscall.Getrlimit(resource, &limit)
	return int64(limit.Cur), err == nil && limit.Cur < math.MaxInt64
}

// addressesLeft gives the bytes that the heap may take under ulimit -v and ulimit -d. Past those, Go dies with a stack dump.
func addressesLeft() (left int64, limited bool) {
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, false
	}
	var mapped, data, other int64 // in pages
	if _, err := fmt.Sscan(string(statm), &mapped, &other, &other, &other, &other, &data); err != nil {
		return 0, false
	}
	left = math.MaxInt64
	for resource, pages := range map[int]int64{syscall.RLIMIT_AS: mapped, syscall.RLIMIT_DATA: data} {
		if size, ok := ulimit(resource); ok {
			left, limited = min(left, size-pages*int64(os.Getpagesize())), true
		}
	}
	// Threads take addresses too, and the heap keeps those of the pages that it gives back.
	return max(left, 0) / 4 * 3, limited
}
