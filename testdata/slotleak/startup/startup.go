// A failure in set-up ends the program.

package main

import (
	"errors"
	"log"
	"os"
	"sync/atomic"
)

var open atomic.Int32

func connect() error {
	if open.Add(1) > 4 {
		open.Add(-1)
		return errors.New("too many")
	}
	return os.Chdir("data")
}

func main() {
	if err := connect(); err != nil {
		log.Fatal(err)
	}
}
