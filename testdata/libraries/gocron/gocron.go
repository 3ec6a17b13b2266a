package gocron

import (
	"time"

	"github.com/go-co-op/gocron/v2"

	"racevet.test/fixtures/libraries/parcel"
)

func Plan(scheduler gocron.Scheduler) {
	scheduler.NewJob(gocron.DurationJob(time.Hour), gocron.NewTask(func(state string) {
		parcel.Save(parcel.Load().Label, state) // want `fullupdate: .*parcels.label.*lost update`
	}, "sent"))
}

func Relabel(label string) { parcel.Relabel(label) }

// Its caller waits for this one.
func Send() { parcel.Save(parcel.Load().Label, "sent") }
