// The method fills the cache itself, and only then notes what it has used.

package rebuilds

import "strconv"

type Upload struct {
	parts int
	plan  string
}

func (u *Upload) Plan() string {
	if u.plan == "" {
		u.plan = strconv.Itoa(u.parts)
	}
	return u.plan
}

func (u *Upload) Finish() string {
	plan := u.Plan()
	u.parts--
	return plan
}
