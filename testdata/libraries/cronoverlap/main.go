package main

import (
	"sync/atomic"
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/robfig/cron/v3"
)

var open, skipping, chained, loose, single atomic.Int64

// A job overlaps itself unless it is told not to.
func main() {
	cron.New().AddFunc("@every 1s", func() {
		if open.Load() < 10 {
			open.Add(1) // want `checkact: .*limit exceeded`
		}
	})
	cron.New(cron.WithChain(cron.SkipIfStillRunning(cron.DefaultLogger))).AddFunc("@every 1s", func() {
		if skipping.Load() < 10 {
			skipping.Add(1)
		}
	})
	cron.New().AddJob("@every 1s", cron.NewChain(cron.DelayIfStillRunning(cron.DefaultLogger)).Then(cron.FuncJob(func() {
		if chained.Load() < 10 {
			chained.Add(1)
		}
	})))

	s, _ := gocron.NewScheduler()
	s.NewJob(gocron.DurationJob(time.Second), gocron.NewTask(func() {
		if loose.Load() < 10 {
			loose.Add(1) // want `checkact: .*limit exceeded`
		}
	}))
	s.NewJob(gocron.DurationJob(time.Second), gocron.NewTask(func() {
		if single.Load() < 10 {
			single.Add(1)
		}
	}), gocron.WithSingletonMode(gocron.LimitModeReschedule))
	select {}
}
