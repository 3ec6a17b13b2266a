package window

import (
	"regexp"

	"github.com/racevet/racevet/internal/trace"
)

// Where the shape of the code cannot tell harm from none, a name does.
var (
	// secret: who knows it is entitled, once.
	secret = regexp.MustCompile(`token|code|nonce|secret|otp|ticket|challenge|state$`)
	// ordering: two rows with one value are only tied.
	ordering = regexp.MustCompile(`^(sort|order|position|pos|rank|priority|weight|index|idx|displayorder)|(sort|order|position)$`)
	// version: it changes with every write.
	version = regexp.MustCompile(`version|^rev|etag|updated(at|time)|modified|generation`)
	// bookkeeping: it never changes, or the next tick writes it again.
	bookkeeping = regexp.MustCompile(`(created|accessed|seen|used|active|checked|login|logged|polled|heartbeat|ping)(at|time|date)$|^last(accessed|seen|used|active|checked|login|ping)`)
	// exclusive: only one caller may bring it about.
	exclusive = regexp.MustCompile(`(?i)used|claim|redeem|consum|spent|paid|lock(ed)?by|assign|owner|holder|winner|reserv|book|taken|accept|approv|sold|driver|worker|refund`)
	// creation: a call that fails if its object exists.
	creation = regexp.MustCompile(`(^|\.)(Create|Mkdir$|\w+Create$)`)
	// removal: setting it twice removes the row once.
	removal = regexp.MustCompile(`delet|remov|archiv|revok|disabl|read|seen`)
)

func isRemoval(set trace.Assignment) bool { return removal.MatchString(set.Column) }
