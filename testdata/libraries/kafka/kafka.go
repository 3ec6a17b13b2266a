package kafka

import (
	"context"

	"github.com/segmentio/kafka-go"
	"racevet.test/fixtures/libraries/parcel"
)

func Read(ctx context.Context, reader *kafka.Reader) error {
	for {
		if _, err := reader.ReadMessage(ctx); err != nil {
			return err
		}
		parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
	}
}

func Fetch(ctx context.Context, reader *kafka.Reader) error {
	for {
		message, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		parcel.Save(parcel.Load().Label, "sent") // want `fullupdate: .*parcels.label.*lost update`
		reader.CommitMessages(ctx, message)
	}
}

func Relabel(label string) { parcel.Relabel(label) }

// Its caller waits for this one.
func Send() { parcel.Save(parcel.Load().Label, "sent") }
