package window

import (
	"regexp"

	"github.com/racevet/racevet/internal/effects"
)

// Where the shape of the code cannot tell harm from none, a name does.
var (
	// secret: who knows it is entitled, once.
	secret = regexp.MustCompile(`token|code|nonce|secret|otp|ticket|challenge|state$`)
	// ordering: two rows with one value are only tied.
	ordering = regexp.MustCompile(`^(sort|order|position|pos|rank|priority|weight|index|idx|displayorder)|(sort|order|position)$`)
	// version: it changes with every write.
	version = regexp.MustCompile(`version|^rev|etag|updatedat|modified|generation`)
	// cleanup: a call that may well be made twice.
	cleanup = regexp.MustCompile(`(?i)close|stop|cancel|shutdown|release|remove|delete|evict|destroy|kill`)
	// bookkeeping: its loss is the least telling.
	bookkeeping = regexp.MustCompile(`(at|time|date)$|^last`)
	// removal: setting it twice removes the row once.
	removal = regexp.MustCompile(`delet|remov|archiv|revok|disabl|read|seen`)
)

func isRemoval(set effects.Assignment) bool { return removal.MatchString(set.Column) }
