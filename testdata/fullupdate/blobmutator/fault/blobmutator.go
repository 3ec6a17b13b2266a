// A timer and a request change different fields of one JSON blob.

package blobmutator

import (
	"context"
	"encoding/json"
	"log"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

type cart struct {
	Coupon string
	Idle   bool
}

type Carts struct {
	mu  sync.Mutex
	rdb *redis.Client
}

func (c *Carts) change(ctx context.Context, id string, edit func(*cart)) error {
	raw, err := c.rdb.Get(ctx, "cart:"+id).Bytes()
	if err != nil {
		return err
	}
	var v cart
	if err := json.Unmarshal(raw, &v); err != nil {
		return err
	}
	edit(&v)
	raw, err = json.Marshal(v)
	if err != nil {
		return err
	}
	return c.rdb.Set(ctx, "cart:"+id, raw, 0).Err() // want "lost update"
}

func (c *Carts) Apply(ctx context.Context, id, coupon string) error {
	time.AfterFunc(time.Hour, func() {
		if err := c.change(context.Background(), id, func(v *cart) { v.Idle = true }); err != nil {
			log.Print(err)
		}
	})
	return c.change(ctx, id, func(v *cart) { v.Coupon = coupon })
}
