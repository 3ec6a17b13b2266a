package main

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/zeromicro/go-zero/zrpc"
	"google.golang.org/grpc"
	pb "google.golang.org/grpc/health/grpc_health_v1"
)

type server struct {
	pb.UnimplementedHealthServer
	mu             sync.Mutex
	calls, streams atomic.Int64
}

func (s *server) serial(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return next(ctx, req)
}

func (s *server) Check(context.Context, *pb.HealthCheckRequest) (*pb.HealthCheckResponse, error) {
	if s.calls.Load() < 10 {
		s.calls.Add(1)
	}
	return nil, nil
}

// A unary interceptor does not stand in front of a stream.
func (s *server) Watch(*pb.HealthCheckRequest, pb.Health_WatchServer) error {
	if s.streams.Load() < 10 {
		s.streams.Add(1) // want `checkact: .*limit exceeded`
	}
	return nil
}

func main() {
	health := &server{}
	rpc := zrpc.MustNewServer(zrpc.RpcServerConf{}, func(registry *grpc.Server) { pb.RegisterHealthServer(registry, health) })
	rpc.AddUnaryInterceptors(health.serial)
	rpc.Start()
}
