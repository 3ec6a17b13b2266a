package driver

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"honnef.co/go/tools/go/buildid"
	artifacts "honnef.co/go/tools/lintcmd/cache"
)

// CacheOff, as the cache's folder, turns the cache off.
const CacheOff = "off"

// digest is the hash of some content, or of all that a cache entry was computed from.
type digest [sha256.Size]byte

// hasher builds a digest from a sequence of values that cannot run together.
type hasher []byte

func (h *hasher) text(values ...string) {
	for _, value := range values {
		*h = append(append(*h, value...), 0)
	}
}

func (h *hasher) digest(d digest) { *h = append(*h, d[:]...) }

func (h *hasher) sum() digest { return sha256.Sum256(*h) }

// errEvicted says that an entry was found, but not the content that it refers to.
var errEvicted = errors.New("the cache lost part of an entry")

// cache never fails: what cannot be written is computed again, and what does not match its checksum is a miss.
type cache struct {
	store artifacts.Cache // nil if there is none
	// build tells this executable's entries from those of any other.
	build     string
	writeOnly bool
}

func openCache(dir string) *cache {
	dir = cmp.Or(dir, os.Getenv("RACEVET_CACHE"))
	if dir == CacheOff {
		return &cache{}
	}
	build, err := BuildID()
	if err != nil {
		return &cache{}
	}
	store, err := openStore(dir)
	if err != nil {
		return &cache{}
	}
	return &cache{store: store, build: build}
}

func openStore(dir string) (artifacts.Cache, error) {
	if dir == "" {
		userDir, err := os.UserCacheDir()
		if err != nil {
			return nil, err
		}
		dir = filepath.Join(userDir, "racevet")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	disk, err := artifacts.Open(dir)
	if err != nil || os.Getenv("GOCACHEPROG") == "" {
		return disk, err
	}
	// The library starts a cache program only as its default cache, whose folder this variable names.
	if err := os.Setenv("STATICCHECK_CACHE", dir); err != nil {
		return nil, err
	}
	return artifacts.Default()
}

// BuildID identifies the running executable.
var BuildID = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	// The go command's ID has a slash, and ends in a hash of the content. A packager may have replaced it.
	if id, err := buildid.ReadFile(path); err == nil && filepath.Dir(id) != "." {
		return id, nil
	}
	sum, err := artifacts.FileHash(path)
	return fmt.Sprintf("%x", sum), err
})

func (c *cache) enabled() bool { return c.store != nil }

func (c *cache) id(key digest) artifacts.ActionID {
	return artifacts.Subkey(artifacts.ActionID(key), c.build)
}

func (c *cache) get(key digest) ([]byte, bool) {
	if c.store == nil || c.writeOnly {
		return nil, false
	}
	data, _, err := artifacts.GetBytes(c.store, c.id(key))
	return data, err == nil
}

func (c *cache) put(key digest, data []byte) {
	if c.store != nil {
		_ = artifacts.PutBytes(c.store, c.id(key), data) // A read-only or full folder costs only time.
	}
}

func (c *cache) getGob(key digest, into any) bool {
	data, ok := c.get(key)
	return ok && gob.NewDecoder(bytes.NewReader(data)).Decode(into) == nil
}

func (c *cache) putGob(key digest, value any) error {
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(value)
	if err == nil {
		c.put(key, encoded.Bytes())
	}
	return err
}

// close also trims entries that have gone unused for five days.
func (c *cache) close() {
	if c.store != nil {
		_ = c.store.Close() // The findings stand whether or not the last writes did.
	}
}

// content is data that is stored under its own hash, and read only if needed.
type content struct {
	Hash digest
	data []byte
}

func newContent(data []byte) content { return content{sha256.Sum256(data), data} }

func (c *cache) load(of content) ([]byte, error) {
	if of.data != nil {
		return of.data, nil
	}
	data, ok := c.get(of.Hash)
	if !ok {
		return nil, errEvicted
	}
	return data, nil
}
