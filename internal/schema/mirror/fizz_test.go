package mirror

import (
	"strings"
	"testing"

	"github.com/gobuffalo/fizz"
	"github.com/gobuffalo/fizz/translators"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/racevet/racevet/internal/schema"
)

func TestFizz(t *testing.T) {
	const create = `create_table("t") {
		t.Column("id", "int", {primary: true})
		t.Column("a", "string", {"null": true})
		t.Column("b", "int", {default: 3})
		t.Index("a", {"unique": true})
		t.DisableTimestamps()
	}
	`
	steps := rapid.SampledFrom([]string{
		`add_index("t", ["a", "b"], {unique: true})`, `add_index("t", "b", {"unique": true, "name": "k"})`, `add_index("t", "id", {})`,
		`drop_index("t", "t_a_idx")`, `drop_index("t", "t_a_b_idx")`, `drop_index("t", "j")`, `rename_index("t", "k", "j")`,
		`add_column("t", "c", "text", {"default": "x"})`, `rename_column("t", "a", "z")`, `drop_column("t", "b")`,
		"sql(`CREATE UNIQUE INDEX r ON t (lower(a))`)", `sql("ALTER TABLE \"t\" ADD UNIQUE (id, a);")`,
	})
	rapid.Check(t, func(t *rapid.T) {
		script := create + strings.Join(rapid.SliceOfNDistinct(steps, 0, 8, rapid.ID).Draw(t, "steps"), "\n") + "\n# drop_table(\"t\")\n"
		ddl, err := fizz.AString(script, translators.NewPostgres())
		require.NoError(t, err)
		want, got := fromDDL(ddl), schema.New([]schema.File{{Path: "1_a.up.fizz", Text: script}}).Table("t", ".")
		require.Equal(t, shapeOf(want), shapeOf(got))
		require.Equal(t, want.Nullable, got.Nullable)
		require.Equal(t, want.Defaults, got.Defaults)
	})
}
