package time

import (
	"time"

	"racevet.test/fixtures/libraries/parcel"
)

func Later() {
	time.AfterFunc(time.Minute, func() {
		parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
	})
}

func Ticking() {
	ticker := time.NewTicker(time.Minute)
	for range ticker.C {
		parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
	}
}

func Selecting(stop <-chan bool) {
	for {
		select {
		case <-stop:
			return
		case <-time.After(time.Minute):
			parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
		}
	}
}

func Relabel(label string) { parcel.Relabel(label) }

// Its caller waits for this one.
func Send() { parcel.Save(parcel.Load().Label, "sent") }
