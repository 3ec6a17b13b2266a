// Package idioms builds its arguments with Args, and scans a hash into a struct.
package idioms

import (
	"errors"

	"github.com/gomodule/redigo/redis"
)

var errRefused = errors.New("refused")

type Store struct{ p *redis.Pool }

func (s *Store) RacyArgs(k string, n int) error {
	c := s.p.Get()
	defer c.Close()
	v, err := redis.Int(c.Do("GET", "e:"+k))
	if err != nil {
		return err
	}
	_, err = c.Do("SET", redis.Args{}.Add("e:"+k).Add(v+n)...) // want `checkact: .*lost update`
	return err
}

type R struct {
	N int `redis:"n"`
}

func (s *Store) RacyStruct(k string, n int) error {
	c := s.p.Get()
	defer c.Close()
	v, err := redis.Values(c.Do("HGETALL", "f:"+k))
	if err != nil {
		return err
	}
	var r R
	redis.ScanStruct(v, &r)
	r.N += n
	_, err = c.Do("HMSET", redis.Args{"f:" + k}.AddFlat(&r)...) // want `checkact: .*lost update`
	return err
}

func (s *Store) SafeWatch(k string, n int) error {
	c := s.p.Get()
	defer c.Close()
	c.Do("WATCH", "d:"+k)
	v, err := redis.Int(c.Do("GET", "d:"+k))
	if err != nil {
		return err
	}
	c.Send("MULTI")
	c.Send("SET", "d:"+k, v+n)
	r, err := c.Do("EXEC")
	if r == nil {
		return errRefused
	}
	return err
}
