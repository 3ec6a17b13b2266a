package catalog

func init() {
	parallel := Func{Action: Listen, Flags: Concurrent}
	register(&Library{Paths: []string{"github.com/nats-io/nats.go/"}, Funcs: map[string]Func{
		"Subscribe QueueSubscribe Consume AddEndpoint": does(Listen), "Header.Get Data Subject Headers": does(Pure),
	}})
	register(&Library{Paths: []string{"github.com/robfig/cron"}, Funcs: map[string]Func{"AddFunc AddJob Schedule": does(Listen)}})
	register(&Library{Paths: []string{"github.com/hibiken/asynq"}, Funcs: map[string]Func{
		"Handle HandleFunc Server.Run Server.Start": parallel, "Payload": does(Pure),
	}})
	register(&Library{Paths: []string{"github.com/IBM/sarama", "github.com/Shopify/sarama"}, Funcs: map[string]Func{"Consume": parallel}})
	register(&Library{Paths: []string{"github.com/segmentio/kafka-go"}, Funcs: map[string]Func{"ReadMessage FetchMessage": does(Wait)}})
	register(&Library{Paths: []string{"github.com/rabbitmq/amqp091-go", "github.com/streadway/amqp"}, Funcs: map[string]Func{
		"Consume ConsumeWithContext": does(Pure), // the loop over its channel is the listener
	}})
}
