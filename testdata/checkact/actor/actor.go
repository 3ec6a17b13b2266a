// One goroutine owns the balance, and callers send it messages.

package actor

type debit struct {
	cents int
	ok    chan bool
}

type Account struct {
	debits chan debit
	cents  int
}

func Open(cents int) *Account {
	a := &Account{debits: make(chan debit), cents: cents}
	go a.serve()
	return a
}

func (a *Account) serve() {
	for d := range a.debits {
		enough := a.cents >= d.cents
		if enough {
			a.cents -= d.cents
		}
		d.ok <- enough
	}
}

func (a *Account) Debit(cents int) bool {
	d := debit{cents, make(chan bool)}
	a.debits <- d
	return <-d.ok
}
