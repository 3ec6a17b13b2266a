package amqp

import (
	"github.com/rabbitmq/amqp091-go"
	"racevet.test/fixtures/libraries/parcel"
)

func Consume(channel *amqp091.Channel) error {
	deliveries, err := channel.Consume("sent", "", false, false, false, false, nil)
	if err != nil {
		return err
	}
	for delivery := range deliveries {
		parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
		delivery.Ack(false)
	}
	return nil
}

func Relabel(label string) { parcel.Relabel(label) }

// Its caller waits for this one.
func Send() { parcel.Save(parcel.Load().Label, "sent") }
