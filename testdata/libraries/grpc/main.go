package main

import (
	"context"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc"
	pb "google.golang.org/grpc/health/grpc_health_v1"
)

type server struct {
	pb.UnimplementedHealthServer
	mu           sync.Mutex
	open, locked atomic.Int64
}

func (s *server) Check(context.Context, *pb.HealthCheckRequest) (*pb.HealthCheckResponse, error) {
	if s.open.Load() < 10 {
		s.open.Add(1) // want `checkact: .*limit exceeded`
	}
	return nil, nil
}

func (s *server) Watch(*pb.HealthCheckRequest, pb.Health_WatchServer) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.locked.Load() < 10 {
		s.locked.Add(1)
	}
	return nil
}

func main() {
	pb.RegisterHealthServer(grpc.NewServer(), &server{})
	g := &guarded{}
	pb.RegisterHealthServer(grpc.NewServer(grpc.ChainUnaryInterceptor(g.serial)), g)
}

type guarded struct {
	pb.UnimplementedHealthServer
	mu    sync.Mutex
	calls atomic.Int64
}

func (g *guarded) serial(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return next(ctx, req)
}

func (g *guarded) Check(context.Context, *pb.HealthCheckRequest) (*pb.HealthCheckResponse, error) {
	if g.calls.Load() < 10 {
		g.calls.Add(1)
	}
	return nil, nil
}
