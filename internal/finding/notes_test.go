package finding

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRoute(t *testing.T) {
	for _, test := range []struct{ entry, stack, want string }{
		{"POST /buy (api.buy)", "api.auth api.buy shop.Buy", "POST /buy > api.auth > api.buy > shop.Buy"},
		{"POST /buy (api.buy)", "api.auth", "POST /buy (api.buy) > api.auth"},
		{"jobs.Sweep", "jobs.Sweep jobs.Sweep store.Save", "jobs.Sweep > store.Save"},
		{"a", "b c d e f g h", "a > b > c > ... > f > g > h"},
		{"", "", ""},
	} {
		var stack []Frame
		for name := range strings.FieldsSeq(test.stack) {
			stack = append(stack, Frame{Func: name})
		}
		assert.Equal(t, test.want, Route(test.entry, stack))
	}
}
