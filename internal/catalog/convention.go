package catalog

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/memo"
)

var (
	observing = regexp.MustCompile(`(?i)(^|/|-)(s|k|g|zero|x)?(log|logs|logger|logging|logrus|logr|zap|zapcore|` +
		`otel|prometheus|metrics|statsd|trace|tracing|telemetry|sentry-go|expvar)(/|$)`)
	listening = regexp.MustCompile(`^(On[A-Z]|(Queue|Chan)?Subscribe|Listen|Consume|Schedule|` +
		`Add(Func|Job|Listener|EventHandler)|Every|NewTask)`)
	spawning = regexp.MustCompile(`^(Go|Submit|SafeGo|GoSafe|CtxGo)$`)
	decoding = regexp.MustCompile(`^(Unmarshal|Decode|(Must|Should)?Bind|BodyParser|ReadJSON|Copy(WithOption)?$)`)
	storing  = regexp.MustCompile(`(?i)sql|redis|mongo|cql|clickhouse|memcache|bolt$|/bob$|firestore|spanner|` +
		`db([/.-]|$)|/dbr?/|([^fnw]orm|/gorp)([/.-]|$)`)
	settingUp = regexp.MustCompile(`^(New|Open|Close|Connect|Disconnect|Dial|Ping|Parse|Register|Init|Run$|Validate|ToS[Qq][Ll]|Err$|Value$)`)
	logLevel  = regexp.MustCompile(`^(Trace|Debug|Info|Warn|Warning|Error|Print|Log)(f|ln|w|Context)?$`)
	serving   = regexp.MustCompile(`^Register\w+(Server|Handler)$|^New\w+ServiceHandler$`)
)

// Stateful names the types of libraries whose values are not interchangeable.
var Stateful = []string{
	"Conn", "ClientConn", "DB", "Stmt", "Pool", "File", "Limiter", "Session", "Channel", "Ticker",
	"Closer", "WriteCloser", "ReadWriteCloser",
}

// Observes reports whether a package is, by its path, about logs, traces or metrics.
func Observes(pkgPath string) bool {
	return observers.Get(pkgPath, func() bool { return observing.MatchString(pkgPath) })
}

var observers, storers memo.Map[string, bool]

// IsLogLevel reports whether a method is named as a logger's are.
func IsLogLevel(method string) bool { return logLevel.MatchString(method) }

// byConvention describes a function of a library that the catalog lacks, as far as common names tell.
func byConvention(pkgPath, receiver, name string) Func {
	switch base := path.Base(pkgPath); {
	case Observes(pkgPath) && (strings.HasPrefix(name, "Fatal") || strings.HasPrefix(name, "Panic")) && !strings.Contains(pkgPath, "zerolog"):
		return does(Exit)
	case Observes(pkgPath) && name == "Start":
		return does(Context)
	case Observes(pkgPath):
		return does(Log)
	case receiver != "" && (strings.Contains(receiver, "Cache") || base == "cache"):
		return caches.Lookup(receiver, name)
	case receiver != "" && namesLock(strings.ToLower(base+receiver)):
		return lockers.Lookup(receiver, name)
	case base == "errors" || base == "errs" || base == "gerror":
		return does(NewError)
	case listening.MatchString(name):
		return does(Listen)
	case spawning.MatchString(name):
		return does(Go)
	case decoding.MatchString(name):
		return does(Decode)
	case serving.MatchString(name):
		return does(Service)
	case strings.HasPrefix(name, "Marshal"):
		return does(Encode)
	case strings.HasPrefix(name, "Get") && strings.HasSuffix(receiver, "Request"), name == "String", name == "Error":
		return does(Pure)
	case isStoreLibrary(pkgPath) && !settingUp.MatchString(name):
		return unread
	}
	return Func{}
}

func namesLock(name string) bool {
	return strings.Contains(name, "lock") && !strings.Contains(name, "clock")
}

// isStoreLibrary goes by the words of a path. The helper packages of a library in the catalog run no queries.
func isStoreLibrary(pkgPath string) bool {
	return storers.Get(pkgPath, func() bool { return !Covers(pkgPath) && storing.MatchString(pkgPath) })
}

// Covers reports whether a package is in the catalog, or lies beneath one that is.
func Covers(pkgPath string) bool {
	for ; strings.Contains(pkgPath, "/"); pkgPath = path.Dir(pkgPath) {
		if LibraryOf(pkgPath) != nil {
			return true
		}
	}
	return false
}

// Mocks names the types on which test doubles are built.
var Mocks = []string{
	"github.com/stretchr/testify/mock.Mock", "go.uber.org/mock/gomock.Controller", "github.com/golang/mock/gomock.Controller",
}

var sqlMethods = strings.Fields("Exec ExecContext Query QueryContext QueryRow QueryRowContext GetContext SelectContext NamedExecContext")

// IsSQLMethod reports whether a name is one by which interfaces and wrappers mirror a database handle.
func IsSQLMethod(name string) bool { return slices.Contains(sqlMethods, name) }
