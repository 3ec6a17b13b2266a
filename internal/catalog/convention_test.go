package catalog_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/racevet/racevet/internal/catalog"
)

func TestStoreLibrariesAreKnownByTheirPaths(t *testing.T) {
	t.Parallel()
	for path, want := range map[string]bool{
		"github.com/stephenafamo/bob": true, "github.com/go-gorp/gorp": true,
		"github.com/gocql/gocql": true, "github.com/bradfitz/gomemcache/memcache": true,
		"github.com/aws/aws-sdk-go-v2/service/dynamodb": true, "gitee.com/chunanyong/zorm": true,

		"github.com/go-playground/form": false, "golang.org/x/text/unicode/norm": false, "github.com/hashicorp/terraform": false,
		"github.com/godbus/dbus": false, "database/sql/driver": false, "gorm.io/gorm/schema": false, "os/exec": false,
	} {
		assert.Equal(t, want, catalog.Lookup(path, "Client", "Do").Has(catalog.Unread), path)
	}
	assert.False(t, catalog.Lookup("github.com/gocql/gocql", "Session", "Close").Has(catalog.Unread))
}
