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
		s.open.Add(1) // want `checkact:`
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
}
