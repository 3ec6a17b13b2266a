// Both setters reset it.

package helperinput

import (
	"net"
	"strconv"
)

type Endpoint struct {
	host    string
	port    int
	address string
}

func (e *Endpoint) join() string { return net.JoinHostPort(e.host, strconv.Itoa(e.port)) }

func (e *Endpoint) Address() string {
	if e.address == "" {
		e.address = e.join()
	}
	return e.address
}

func (e *Endpoint) SetHost(host string) { e.host, e.address = host, "" }

func (e *Endpoint) SetPort(port int) {
	e.port = port
	e.address = ""
}
