package fleet

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"strings"
)

func (f *Fleet) Cancelled(ctx context.Context) {
	for _, s := range f.byID {
		if ctx.Err() != nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case s.Inbox <- "hello":
		}
		if err := s.Link.Ping(); errors.Is(err, context.Canceled) {
			log.Print(err)
			return
		}
	}
}

func (f *Fleet) PerItemClosure() {
	for _, s := range f.list {
		func() {
			if s.Muted {
				return
			}
			s.Inbox <- "hello"
		}()
	}
}

func (f *Fleet) Budget(ctx context.Context, left int) {
	for i, s := range f.list {
		if s.Backlog > left || i == 100 {
			return
		}
		left -= s.Backlog
		if left == 0 {
			return
		}
		_ = s.Link.Upload(ctx, nil)
	}
}

type queue struct{ jobs []string }

func (q *queue) pop(station string) (job string) {
	if len(q.jobs) > 0 {
		job, q.jobs = station+q.jobs[0], q.jobs[1:]
	}
	return job
}

func (f *Fleet) SharedSupply(jobs *queue, spare interface{ Pop() string }) {
	for _, s := range f.list {
		job := jobs.pop(s.ID)
		if job == "" {
			return
		}
		if spare.Pop() == "" {
			return
		}
		s.Inbox <- job
	}
}

func (f *Fleet) FirstThatAccepts(job string) {
	for _, s := range f.byID {
		if s.Link.Offer(job) {
			return
		}
		s.Inbox <- "busy"
	}
}

func (f *Fleet) FirstIdle(job string) {
	for _, s := range f.list {
		if s.Backlog == 0 {
			s.Inbox <- job
			return
		}
		s.Inbox <- "passed over"
	}
}

func (f *Fleet) OwnActionFailed() {
	for _, s := range f.list {
		if !f.poke(s) {
			return
		}
		s.Inbox <- "poked"
	}
}

func (f *Fleet) OneByID(id string) {
	for _, s := range f.list {
		if s.ID != id {
			continue
		}
		if s.Muted {
			return
		}
		s.Inbox <- "hello"
	}
}

func (f *Fleet) UpTo(id string) {
	for _, s := range f.list {
		if s.ID == id {
			return
		}
		s.Inbox <- "ahead"
	}
}

func (f *Fleet) EndMarkers(print func(string)) {
	for _, s := range f.list {
		if s.Mode == ModeEnd {
			return
		}
		print(s.ID)
		if s.Terminal {
			return
		}
	}
}

func Headers(lines []string, add func(string)) {
	for _, line := range lines {
		if strings.TrimSpace(line) == "" {
			return
		}
		if line == "body" {
			return
		}
		add(line)
	}
}

func (f *Fleet) Unwind() {
	for i := len(f.list) - 1; i >= 0; i-- {
		if f.list[i].Muted {
			return
		}
		f.list[i].Inbox <- "closed"
	}
}

func (f *Fleet) PassesFailureOn(w http.ResponseWriter, failures chan<- error) {
	for id, s := range f.byID {
		if s.Link == nil {
			http.Error(w, id, http.StatusConflict)
			return
		}
		if s.DB == nil {
			failures <- fmt.Errorf("%s has no store", id)
			return
		}
		if err := s.Link.Ping(); err != nil {
			f.err = err
			return
		}
		s.Inbox <- "hello"
	}
}

func (f *Fleet) ErrorInNamedResult(ctx context.Context) (err error) {
	for _, s := range f.byID {
		if s.Link == nil {
			err = ErrNotInstalled
			return
		}
		if err = s.Link.Upload(ctx, nil); err != nil {
			log.Print(err)
			return
		}
	}
	return
}

func (f *Fleet) StepsInOrder() {
	for _, s := range f.list {
		if err := s.Link.Ping(); err != nil {
			log.Print(err)
			return
		}
	}
}

func (f *Fleet) SharedServiceRefuses(announce func(id string) error) {
	for _, s := range f.byID {
		if err := announce(s.ID); errors.Is(err, ErrThrottled) {
			log.Print(err)
			return
		}
	}
}

func (f *Fleet) StopsOnRequest() {
	for _, s := range f.list {
		if f.strict && s.Link == nil {
			return
		}
		s.Inbox <- "hello"
	}
}

func (f *Fleet) RetriedLater(retry func()) {
	finished := false
	defer func() {
		if !finished {
			retry()
		}
	}()
	for _, s := range f.byID {
		if err := s.Link.Ping(); err != nil {
			log.Print(err)
			return
		}
	}
	finished = true
}

func (f *Fleet) AllLinked() bool {
	for _, s := range f.list {
		if s.Link == nil {
			return false
		}
		s.Inbox <- "checked"
	}
	return true
}

func (f *Fleet) Common(ctx context.Context, intersect func([][]Reading) []Reading) []Reading {
	var lists [][]Reading
	for _, s := range f.list {
		got, _ := s.Link.Readings(ctx)
		if len(got) == 0 {
			return nil
		}
		lists = append(lists, got)
	}
	return intersect(lists)
}

func (f *Fleet) GateForNextStep(launch func([]Link)) {
	var links []Link
	for _, s := range f.list {
		if s.Link == nil {
			return
		}
		links = append(links, s.Link)
	}
	launch(links)
}

func (f *Fleet) NeedsOneClear() error {
	for _, s := range f.list {
		if s.Backlog == 0 {
			return nil
		}
		s.Inbox <- "hurry"
	}
	return errors.New("all are behind")
}

func (f *Fleet) PagesOfOneSource(ctx context.Context, pages func(func(Page) bool)) {
	for page := range pages {
		if !page.HasMore {
			return
		}
		_ = f.save(ctx, page.Readings)
	}
}

func (f *Fleet) Breaks() {
	for _, s := range f.list {
		if s.Muted {
			break
		}
		s.Inbox <- "hello"
	}
}

type summary struct{ backlog int }

func (t *summary) add(s *Station) { t.backlog += s.Backlog }

func (f *Fleet) GateForSummary(publish func(summary)) {
	var total summary
	for _, s := range f.list {
		if s.Seen == 0 {
			return
		}
		total.add(s)
	}
	publish(total)
}

func (f *Fleet) ReturnsProgress(ctx context.Context) (reached string) {
	for _, s := range f.list {
		if s.Muted {
			return reached
		}
		_ = s.Link.Upload(ctx, nil)
		reached = s.ID
	}
	return reached
}

func (f *Fleet) OnlyTheHub(ctx context.Context) {
	for id, s := range f.byID {
		if id != "hub" {
			continue
		}
		got, err := s.Link.Readings(ctx)
		if err != nil {
			log.Print(err)
			return
		}
		_ = f.save(ctx, got)
	}
}

func (f *Fleet) ResultInCapturedVariable() (found Link) {
	search := func() {
		for _, s := range f.byID {
			if found = s.Link; found != nil {
				return
			}
			s.Inbox <- "passed over"
		}
	}
	search()
	return found
}
