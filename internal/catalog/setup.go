package catalog

func init() {
	// Command lines and migrations.
	register(&Library{
		Paths: []string{
			"github.com/spf13/cobra", "github.com/urfave/cli", "gopkg.in/urfave/cli",
			"github.com/alecthomas/kingpin", "gopkg.in/alecthomas/kingpin",
			"github.com/alecthomas/kong", "github.com/peterbourgon/ff/", "github.com/mitchellh/cli", "github.com/hashicorp/cli",
			"github.com/jessevdk/go-flags", "github.com/kardianos/service",
			"github.com/go-gormigrate/gormigrate", "gopkg.in/gormigrate", "src.techknowlogick.com/xormigrate", "xorm.io/xorm/migrate",
			"github.com/pressly/goose", "github.com/uptrace/bun/migrate", "github.com/golang-migrate/migrate/", "github.com/rubenv/sql-migrate",
			"github.com/maragudk/migrate", "entgo.io/ent/dialect/sql/schema",
		},
		SetsUp: true,
	})
	// racetest is a test's harness: the program does not run the actors that it is given.
	register(&Library{Paths: []string{"github.com/racevet/racevet/racetest/"}, Funcs: map[string]Func{".Step .Note": does(Log)}})
	// Dependency injectors. What wire generates is plain code, and its sets only describe.
	register(&Library{Paths: []string{"go.uber.org/fx"}, SetsUp: true, Default: Pure, Funcs: map[string]Func{
		".Provide .Supply .Options .Module": does(Provide), ".Invoke": does(Invoke), ".New": does(Inject),
		".Annotate": does(Identity), "Lifecycle.Append": does(Outside),
	}})
	register(&Library{Paths: []string{"github.com/google/wire"}, SetsUp: true, Default: Provide})
	register(&Library{Paths: []string{"go.uber.org/dig"}, Default: Pure, Funcs: map[string]Func{
		"Provide": does(Provide), "Invoke": does(Invoke),
	}})
	register(&Library{Paths: []string{"github.com/samber/do"}, Default: Pure, Funcs: map[string]Func{
		".Provide .ProvideNamed .ProvideValue .ProvideNamedValue .Lazy .Eager":      does(Provide),
		".Invoke .MustInvoke .InvokeNamed .MustInvokeNamed .InvokeAs .MustInvokeAs": does(Resolve),
	}})
}
