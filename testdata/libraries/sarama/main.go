package main

import (
	"context"
	"log"
	"sync/atomic"

	"github.com/IBM/sarama"
)

type consumer struct{ claimed atomic.Int64 }

func (c *consumer) Setup(sarama.ConsumerGroupSession) error { return nil }

func (c *consumer) Cleanup(sarama.ConsumerGroupSession) error { return nil }

// ConsumeClaim runs for every partition at once.
func (c *consumer) ConsumeClaim(_ sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	var own atomic.Int64
	for range claim.Messages() {
		if c.claimed.Load() < 10 {
			c.claimed.Add(1) // want `checkact: .*limit exceeded`
		}
		if own.Load() < 10 {
			own.Add(1)
		}
	}
	return nil
}

func main() {
	group, err := sarama.NewConsumerGroup(nil, "billing", nil)
	if err != nil {
		log.Fatal(err)
	}
	log.Print(group.Consume(context.Background(), []string{"orders"}, &consumer{}))
}
