// A connection is made from the settings of its day, and is not meant to follow them.

package resource

import "sync"

type session struct {
	mu   sync.Mutex
	host string
}

type Client struct {
	host string
	open *session
}

func (c *Client) Session() *session {
	if c.open == nil {
		c.open = &session{host: c.host}
	}
	return c.open
}

func (c *Client) SetHost(host string) { c.host = host }
