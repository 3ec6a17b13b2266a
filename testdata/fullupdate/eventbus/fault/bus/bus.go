package bus

type Bus[E any] struct{ hooks []func(E) error }

func (b *Bus[E]) On(hook func(E) error) { b.hooks = append(b.hooks, hook) }

func (b *Bus[E]) Emit(event E) {
	for _, hook := range b.hooks {
		go hook(event)
	}
}
