package singleflight

import (
	"sync"

	"golang.org/x/sync/singleflight"
)

type Rooms struct {
	flights singleflight.Group
	rooms   sync.Map
}

type Room struct{ Messages chan string }

func (r *Rooms) OpenUnchecked(name string) any {
	if room, ok := r.rooms.Load(name); ok {
		return room
	}
	room, _, _ := r.flights.Do(name, func() (any, error) { // want `checkact: .*duplicate`
		room := &Room{make(chan string)}
		r.rooms.Store(name, room)
		return room, nil
	})
	return room
}

func (r *Rooms) Open(name string) any {
	room, _, _ := r.flights.Do(name, func() (any, error) {
		if room, ok := r.rooms.Load(name); ok {
			return room, nil
		}
		room := &Room{make(chan string)}
		r.rooms.Store(name, room)
		return room, nil
	})
	return room
}
