package outcome

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// of reads "answer; answer | name=value name=value; ...", which is answers and added rows. The column id is serial.
func of(text string) Outcome {
	answers, rows, _ := strings.Cut(text, "|")
	o := Outcome{Answers: strings.Split(strings.TrimSpace(answers), "; ")}
	for row := range strings.SplitSeq(rows, ";") {
		record := Record{Kind: "t"}
		for field := range strings.FieldsSeq(row) {
			name, value, _ := strings.Cut(field, "=")
			record.Fields = append(record.Fields, Field{Name: name, Value: value, Role: map[string]Role{"id": Serial}[name]})
		}
		o.Changes.Added = append(o.Changes.Added, record)
	}
	return o
}

func TestSame(t *testing.T) {
	at := func(offset time.Duration) string { return time.Now().Add(offset).Format(time.RFC3339Nano) }
	unix := func(offset time.Duration) string { return fmt.Sprint(time.Now().Add(offset).UnixMilli()) }
	const ann, bob = "11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222"
	for name, test := range map[string]struct {
		// The first two are runs of a serial order. If the second is missing, they are equal.
		first, second, other string
		same                 bool
	}{
		"swapped serial ids": {
			first: `{"id":1}; {"id":2} | id=1 who=a; id=2 who=b`, other: `{"id":2}; {"id":1} | id=1 who=b; id=2 who=a`, same: true,
		},
		"ids in a path": {
			first: `/t/1; /t/2 | id=1 who=a; id=2 who=b`, other: `/t/2; /t/1 | id=2 who=a; id=1 who=b`, same: true,
		},
		"a count is no id":       {first: `| id=1 seat=1; id=2 seat=2`, other: `| id=1 seat=1; id=2 seat=1`},
		"nor in an answer":       {first: `{"left":1}; {"left":2} | id=1; id=2`, other: `{"left":1}; {"left":1} | id=1; id=2`},
		"a sequence that ran on": {first: `| id=5 user_id=7`, second: `| id=6 user_id=8`, other: `| id=9 user_id=11`, same: true},
		"one row more":           {first: `| id=1`, other: `| id=1; id=2`},
		"short random codes":     {first: `x7k | code=x7k`, second: `p2m | code=p2m`, other: `zz9 | code=zz9`, same: true},
		"one token or two":       {first: `x7k; x7k | code=x7k`, second: `p2m; p2m | code=p2m`, other: `zz9; q1q | code=q1q`},
		"a fixture's UUID":       {first: ann + " " + bob + "| owner=" + ann, other: ann + " " + bob + "| owner=" + bob},
		"base64": {
			first: `| h=aaaaaaaaaa/bbbbbbbbbbb=`, second: `| h=cccccccccccccccccccccc=`, other: `| h=d/d/d+dddddddddddddddd=`, same: true,
		},
		"times": {
			first: "| at=" + at(0) + " ms=" + unix(0), other: "| at=" + at(time.Second) + " ms=" + unix(time.Second), same: true,
		},
		"a lost extension":        {first: "| until=" + at(2*time.Hour), other: "| until=" + at(time.Hour)},
		"a lost one in Unix time": {first: "| until=" + unix(2*time.Hour), other: "| until=" + unix(time.Hour)},
	} {
		c := NewComparer()
		if test.second == "" {
			test.second = test.first
		}
		require.True(t, c.Learn(of(test.first), of(test.second)), name)
		assert.Equal(t, test.same, c.Same(of(test.first), of(test.other)), name)
	}
}

func TestAmountThatDriftsIsNotTakenForGenerated(t *testing.T) {
	assert.False(t, NewComparer().Learn(of("| balance=90"), of("| balance=80")))
}

func TestUpdateThatOnlySetsTheTimeIsNoChange(t *testing.T) {
	row := func(at time.Time) []Record { return of("| id=1 seen=" + at.Format(time.RFC3339)).Changes.Added }
	moved := func(by time.Duration) Outcome {
		return Outcome{Changes: Changes{Removed: row(time.Now()), Added: row(time.Now().Add(by))}}
	}
	assert.True(t, NewComparer().Same(Outcome{}, moved(time.Second)))
	assert.False(t, NewComparer().Same(Outcome{}, moved(time.Hour)))
}
