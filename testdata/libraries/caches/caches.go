package caches

import (
	"database/sql"
	"errors"
	"time"

	"github.com/allegro/bigcache/v3"
	"github.com/bluele/gcache"
	"github.com/coocood/freecache"
	"github.com/dgraph-io/ristretto/v2"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jellydator/ttlcache/v3"
	cmap "github.com/orcaman/concurrent-map/v2"
	"github.com/puzpuzpuz/xsync/v3"
)

var errRefused = errors.New("refused")

type Nonces struct {
	db *sql.DB

	ristretto *ristretto.Cache[string, bool]
	lru       *lru.Cache[string, bool]
	big       *bigcache.BigCache
	ttl       *ttlcache.Cache[string, bool]
	g         gcache.Cache
	free      *freecache.Cache
	shards    cmap.ConcurrentMap[string, bool]
	x         *xsync.MapOf[string, bool]
}

func (n *Nonces) pay(nonce string) error {
	_, err := n.db.Exec("INSERT INTO payments (nonce) VALUES ($1)", nonce)
	return err
}

func (n *Nonces) Ristretto(nonce string) error {
	if _, seen := n.ristretto.Get(nonce); seen {
		return errRefused
	}
	n.ristretto.Set(nonce, true, 1) // want `checkact: .*used twice`
	return n.pay(nonce)
}

func (n *Nonces) Big(nonce string) error {
	if _, err := n.big.Get(nonce); err == nil {
		return errRefused
	}
	n.big.Set(nonce, nil) // want `checkact: .*used twice`
	return n.pay(nonce)
}

func (n *Nonces) TTL(nonce string) error {
	if n.ttl.Get(nonce) != nil {
		return errRefused
	}
	n.ttl.Set(nonce, true, time.Hour) // want `checkact: .*used twice`
	return n.pay(nonce)
}

func (n *Nonces) TTLOnce(nonce string) error {
	if _, seen := n.ttl.GetOrSet(nonce, true); seen {
		return errRefused
	}
	return n.pay(nonce)
}

func (n *Nonces) G(nonce string) error {
	if n.g.Has(nonce) {
		return errRefused
	}
	n.g.Set(nonce, true) // want `checkact: .*used twice`
	return n.pay(nonce)
}

func (n *Nonces) Free(nonce string) error {
	if _, err := n.free.Get([]byte(nonce)); err == nil {
		return errRefused
	}
	n.free.Set([]byte(nonce), nil, 60) // want `checkact: .*used twice`
	return n.pay(nonce)
}

func (n *Nonces) Shards(nonce string) error {
	if n.shards.Has(nonce) {
		return errRefused
	}
	n.shards.Set(nonce, true) // want `checkact: .*used twice`
	return n.pay(nonce)
}

func (n *Nonces) ShardsOnce(nonce string) error {
	if !n.shards.SetIfAbsent(nonce, true) {
		return errRefused
	}
	return n.pay(nonce)
}

func (n *Nonces) X(nonce string) error {
	if _, seen := n.x.Load(nonce); seen {
		return errRefused
	}
	n.x.Store(nonce, true) // want `checkact: .*used twice`
	return n.pay(nonce)
}

func (n *Nonces) XOnce(nonce string) error {
	if _, seen := n.x.LoadOrStore(nonce, true); seen {
		return errRefused
	}
	return n.pay(nonce)
}

// ContainsOrAdd gives true to the loser, so only the winner counts the rows.
func (n *Nonces) LRUOnce(nonce string) error {
	if seen, _ := n.lru.ContainsOrAdd(nonce, true); seen {
		return errRefused
	}
	defer n.lru.Remove(nonce)
	var paid int
	if err := n.db.QueryRow("SELECT count(*) FROM receipts WHERE nonce = $1", nonce).Scan(&paid); err != nil || paid > 0 {
		return errRefused
	}
	_, err := n.db.Exec("INSERT INTO receipts (nonce) VALUES ($1)", nonce)
	return err
}
