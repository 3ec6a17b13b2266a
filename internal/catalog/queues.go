package catalog

func init() {
	parallel := Func{Action: Listen, Flags: Concurrent}
	serial := Func{Action: Schedule, Flags: Serial}
	register(&Library{Paths: []string{"github.com/nats-io/nats.go/"}, Funcs: map[string]Func{
		"Subscribe QueueSubscribe Consume AddEndpoint": does(Listen), "Header.Get Data Subject Headers": does(Pure),
		"NextMsg NextMsgWithContext Fetch Next": does(Wait),
	}})
	register(&Library{Paths: []string{"github.com/robfig/cron"}, Funcs: map[string]Func{
		"AddFunc AddJob Schedule": parallel, "Chain.Then": does(Wrap), ".New .WithChain .NewChain": does(Schedule),
		".SkipIfStillRunning .DelayIfStillRunning": serial,
	}})
	register(&Library{Paths: []string{"github.com/go-co-op/gocron"}, Default: Pure, Funcs: map[string]Func{
		"NewTask": does(Wrap), "NewJob Do": parallel, ".NewScheduler .WithGlobalJobOptions Every Cron": does(Schedule),
		".WithSingletonMode .WithLimitConcurrentJobs SingletonMode SingletonModeAll": serial,
	}})
	register(&Library{Paths: []string{"github.com/panjf2000/ants"}, Default: Pure, Funcs: map[string]Func{
		"Submit": does(Go), "NewPoolWithFunc NewPoolWithFuncGeneric": parallel,
	}})
	register(&Library{Paths: []string{"github.com/hibiken/asynq"}, Routes: true, Funcs: map[string]Func{
		".NewServeMux": does(Group), "Use": does(Use), "ProcessTask": does(Delegate),
		"Handle HandleFunc Server.Run Server.Start": does(Route), "Payload Type": does(Pure),
	}})
	register(&Library{Paths: []string{"github.com/IBM/sarama", "github.com/Shopify/sarama"}, Funcs: map[string]Func{"Consume": parallel}})
	register(&Library{Paths: []string{"github.com/segmentio/kafka-go"}, Funcs: map[string]Func{"ReadMessage FetchMessage": does(Wait)}})
	register(&Library{Paths: []string{"github.com/rabbitmq/amqp091-go", "github.com/streadway/amqp"}, Funcs: map[string]Func{
		"Consume ConsumeWithContext": does(Pure), // the loop over its channel is the listener
	}})
}
