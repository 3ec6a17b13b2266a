package cron

import (
	"github.com/robfig/cron/v3"
	"racevet.test/fixtures/libraries/parcel"
)

type job struct{}

func (job) Run() {
	parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
}

func Plan(c *cron.Cron) {
	c.AddJob("@daily", job{})
	c.AddFunc("@hourly", func() {
		parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
	})
	c.AddJob("@weekly", cron.NewChain(cron.Recover(cron.DefaultLogger)).Then(cron.FuncJob(func() {
		parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
	})))
}

func Relabel(label string) { parcel.Relabel(label) }

// Its caller waits for this one.
func Send() { parcel.Save(parcel.Load().Label, "sent") }
