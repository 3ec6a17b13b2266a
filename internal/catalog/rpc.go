package catalog

// InterceptsStreams says of the type that marks a gRPC interceptor whether that stands in front of the methods that stream.
// It stands in front of those or of the others, never of both.
var InterceptsStreams = map[string]bool{"google.golang.org/grpc.UnaryServerInfo": false, "google.golang.org/grpc.StreamServerInfo": true}

// What protoc generates for these is plain code, which registers handlers and is followed like the user's own.
func init() {
	register(&Library{Paths: []string{"google.golang.org/grpc"}, Routes: true, Funcs: map[string]Func{
		"RegisterService": does(Service),

		".NewServer .UnaryInterceptor .ChainUnaryInterceptor .StreamInterceptor .ChainStreamInterceptor": does(Group),
	}})
	register(&Library{
		Paths:   []string{"connectrpc.com/connect", "github.com/bufbuild/connect-go"},
		Default: Pure, Routes: true,
		Funcs: map[string]Func{
			".NewUnaryHandler .NewUnaryHandlerSimple .NewServerStreamHandler .NewClientStreamHandler .NewBidiStreamHandler": {
				Action: Route, Flags: HandlerFirst,
			},
			".WithInterceptors .WithHandlerOptions .WithOptions": does(Group), ".NewError": does(NewError),
			"CallUnary CallUnarySimple CallServerStream": does(Outside),
		},
	})
	register(&Library{
		Paths:   []string{"github.com/go-kratos/kratos/transport/http", "github.com/go-kratos/kratos/transport/grpc"},
		Default: Pure, Routes: true,
		Funcs: map[string]Func{
			".NewServer .Middleware .UnaryInterceptor Route Group": does(Group), "Context.Middleware": does(Wrap),
			"GET POST PUT PATCH DELETE Handle HandleFunc HandlePrefix": {Action: Route, Flags: HandlerFirst},
			"Bind BindVars BindQuery BindForm":                         does(Decode), "Result JSON String": does(Respond), "Invoke": does(Outside),
		},
	})
	register(&Library{Paths: []string{"github.com/go-kratos/kratos/errors"}, Default: NewError, Funcs: map[string]Func{
		".Is": does(IsError), ".As": does(Decode),
	}})
}
