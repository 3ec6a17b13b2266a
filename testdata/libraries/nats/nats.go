package nats

import (
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"racevet.test/fixtures/libraries/parcel"
)

func Listen(conn *nats.Conn, consumer jetstream.Consumer) {
	conn.Subscribe("sent", func(*nats.Msg) {
		parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
	})
	conn.QueueSubscribe("sent", "workers", func(*nats.Msg) {
		parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
	})
	consumer.Consume(func(jetstream.Msg) {
		parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
	})
}

func Poll(sub *nats.Subscription) {
	for {
		if _, err := sub.NextMsg(nats.DefaultTimeout); err != nil {
			return
		}
		parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
	}
}

func Relabel(label string) { parcel.Relabel(label) }

// Its caller waits for this one.
func Send() { parcel.Save(parcel.Load().Label, "sent") }
