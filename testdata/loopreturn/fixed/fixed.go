// Package fixed shows which returns become continue.
package fixed

import "sync"

type Box interface {
	Unread() ([]string, error)
	Archive([]string)
}

func Plain(boxes []Box) {
	for _, b := range boxes {
		mail, _ := b.Unread()
		if len(mail) == 0 {
			return // want "use continue"
		}
		b.Archive(mail)
	}
}

func SharedWithError(boxes []Box) error {
	for _, b := range boxes {
		mail, err := b.Unread()
		if err != nil || len(mail) == 0 {
			return err // want "apart"
		}
		b.Archive(mail)
	}
	return nil
}

func Unlocks(mu *sync.Mutex, boxes []Box) {
	mu.Lock()
	for _, b := range boxes {
		mail, _ := b.Unread()
		if len(mail) == 0 {
			mu.Unlock()
			return // want "use continue"
		}
		b.Archive(mail)
	}
	mu.Unlock()
}
