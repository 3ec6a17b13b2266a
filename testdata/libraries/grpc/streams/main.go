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
	mu             sync.Mutex
	calls, streams atomic.Int64
}

func (s *server) serial(service any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, next grpc.StreamHandler) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return next(service, stream)
}

// A stream's interceptor does not stand in front of a unary method.
func (s *server) Check(context.Context, *pb.HealthCheckRequest) (*pb.HealthCheckResponse, error) {
	if s.calls.Load() < 10 {
		s.calls.Add(1) // want `checkact: .*limit exceeded`
	}
	return nil, nil
}

func (s *server) Watch(*pb.HealthCheckRequest, pb.Health_WatchServer) error {
	if s.streams.Load() < 10 {
		s.streams.Add(1)
	}
	return nil
}

func main() {
	s := &server{}
	pb.RegisterHealthServer(grpc.NewServer(grpc.StreamInterceptor(s.serial)), s)
}
