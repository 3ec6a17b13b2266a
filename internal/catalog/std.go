package catalog

func init() {
	register(&Library{
		Paths: []string{
			"", "bytes", "container/", "crypto/", "hash/", "html", "iter", "math/", "mime", "net/netip", "net/url",
			"path/", "reflect", "regexp/", "runtime/", "sort", "unicode/", "unique", "unsafe", "embed", "flag",
			"encoding/base32", "encoding/base64", "encoding/hex", "go/", "golang.org/x/text/",
			"golang.org/x/crypto/bcrypt",
			"github.com/shopspring/decimal", "github.com/samber/lo", "github.com/spf13/cast", "github.com/spf13/viper",
			"google.golang.org/protobuf/",
		},
		Default: Pure,
		Funcs: map[string]Func{
			"Goexit": does(Exit), ".DeepEqual": does(Equal), ".Equal .ConstantTimeCompare Int.Add Int.Sub Int.Cmp Int.Sign": does(Operator),
			"Decimal.Add Decimal.Sub Decimal.Cmp Decimal.Equal Decimal.Sign Decimal.IsNegative Decimal.IsPositive": does(Operator),
			"Decimal.LessThan Decimal.LessThanOrEqual Decimal.GreaterThan Decimal.GreaterThanOrEqual":              does(Operator),
		},
	})
	register(&Library{
		Paths: []string{
			"crypto/rand", "github.com/google/uuid", "github.com/gofrs/uuid", "github.com/satori/go.uuid", "github.com/oklog/ulid",
			"github.com/rs/xid", "github.com/segmentio/ksuid", "github.com/matoous/go-nanoid",
		},
		Default: Pure,
		Funcs:   map[string]Func{".New .NewString .NewRandom .NewV4 .NewV7 .Make .Text .Read": {Action: Pure, Flags: Fresh}},
	})
	register(&Library{Paths: []string{"encoding/binary"}, Default: Pure, Funcs: map[string]Func{
		"Uint16 Uint32 Uint64": does(Identity), "PutUint16 PutUint32 PutUint64": does(Fill),
		"AppendUint16 AppendUint32 AppendUint64": {Action: Identity, Takes: []Clause{Ignored}},
	}})
	register(&Library{Paths: []string{"cmp"}, Default: Pure, Funcs: map[string]Func{"Or": does(FirstSet)}})
	register(&Library{Paths: []string{"regexp"}, Default: Pure, Funcs: map[string]Func{
		"ReplaceAllString ReplaceAllLiteralString": does(Reword),
	}})
	// Files that are only looked up in, though their names end in db.
	register(&Library{Paths: []string{"github.com/oschwald/maxminddb-golang", "github.com/lionsoul2014/ip2region/"}})
	register(&Library{Paths: []string{"fmt"}, Default: Pure, Funcs: map[string]Func{
		"Sprintf": does(Format), "Sprint": does(Concat), "Errorf": does(NewError), "Fprintf": does(Printf),
		"Print Printf Println Fprint Fprintln": does(Log), "Sscan Sscanf Fscan Fscanf": does(Decode),
	}})
	register(&Library{Paths: []string{"strings", "strconv"}, Default: Pure, Funcs: map[string]Func{
		"TrimSpace Clone Itoa Atoi FormatInt FormatUint ParseInt ParseUint ParseFloat FormatFloat": does(Identity),
		"Join": does(Join), "Replacer.Replace": does(Reword), ".Replace ReplaceAll": does(Replace),
		"Builder.WriteString": does(Grow), "Builder.String": does(Grown),
	}})
	register(&Library{
		Paths:   []string{"slices", "maps", "golang.org/x/exp/slices", "golang.org/x/exp/maps"},
		Default: Pure,
		Funcs: map[string]Func{
			"Clone Clip Grow": does(Extend), "Insert Delete DeleteFunc Concat": does(Extend), "Copy": does(Fill),
			"Contains": does(Contains), "ContainsFunc IndexFunc": does(Search),
			"All Values": does(Iterate), "Backward": {Action: Iterate, Flags: Reversed},
		},
	})
	register(&Library{
		Paths: []string{
			"errors", "github.com/pkg/errors", "golang.org/x/xerrors", "github.com/cockroachdb/errors", "google.golang.org/grpc/status",
		},
		Default: Pure,
		Funcs: map[string]Func{
			".New .Errorf .Error Newf": does(NewError), "Is": does(IsError), "As AsType": does(AsError),
			"Cause Convert FromError": does(Identity), "Code": does(ErrorCode),
			"Join Wrap Wrapf WithStack WithMessage WithMessagef": does(JoinErrors),
		},
	})
	register(&Library{
		Paths: []string{
			"encoding/json", "encoding/xml", "encoding/gob", "github.com/goccy/go-json", "github.com/json-iterator/go",
			"github.com/bytedance/sonic", "github.com/vmihailenco/msgpack", "gopkg.in/yaml", "go.yaml.in/yaml",
		},
		Default: Pure,
		Funcs: map[string]Func{
			"Marshal MarshalIndent MarshalToString MarshalString":  does(Encode),
			"Unmarshal UnmarshalFromString UnmarshalString Decode": does(Decode),
		},
	})
	register(&Library{Paths: []string{"context"}, Default: Pure, Funcs: map[string]Func{
		"WithValue": does(WithValue), "Value": does(ContextValue), "AfterFunc": does(Later), "Err Cause": does(Cancelled), "Done": does(Done),
		"WithCancel WithCancelCause WithDeadline WithTimeout WithTimeoutCause WithoutCancel": does(Context),
	}})
	register(&Library{Paths: []string{"time"}, Default: Pure, Funcs: map[string]Func{
		"AfterFunc": does(Later), ".After": does(Timeout), ".Now": does(Now),
		"Time.Before Time.After Time.Equal Time.IsZero Time.Compare Time.Add Time.Sub .Since .Until": does(Operator),
	}})
	register(&Library{Paths: []string{"os"}, Funcs: map[string]Func{
		"Exit": does(Exit), "Getenv LookupEnv Hostname Getpid IsNotExist IsExist": does(Pure),
	}})
}
