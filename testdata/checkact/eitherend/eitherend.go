// A cached list grows at one end or the other.

package eitherend

import "github.com/bluele/gcache"

var lists = gcache.New(64).Build()

func Add(key, item string, last bool) error {
	cached, err := lists.Get(key)
	if err != nil {
		return err
	}
	items := cached.([]string)
	if last {
		items = append(items, item)
	} else {
		items = append([]string{item}, items...)
	}
	return lists.Set(key, items) // want "lost update"
}
