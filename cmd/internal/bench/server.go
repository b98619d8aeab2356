package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
)

func (b *bench) startUp() error {
	unpacked := slices.Clone(b.servers)
	for i, s := range b.programs {
		var err error
		if unpacked[i], err = s.unpacked(); err != nil {
			return err
		}
	}
	resident := func(s *subject) (float64, error) { return withServer(s, (*server).residentMiB) }
	return errors.Join(
		b.compare("Start to first answer, ms", unpacked, 21, func(s *subject) (float64, error) {
			return withServer(s, func(server *server) (float64, error) { return server.startUp, nil })
		}),
		b.compare("Resident then, unpacked from an archive, MiB", unpacked, 3, resident),
		b.compare("Resident then, just linked, MiB", b.programs, 3, resident),
	)
}

// server is an emulator that has answered its first DescribeStacks.
type server struct {
	url     string
	client  *cloudformation.Client
	process *exec.Cmd
	// startUp is the milliseconds from launch to that answer.
	startUp float64
}

// withServer measures something of a fresh server.
func withServer(of *subject, measure func(*server) (float64, error)) (float64, error) {
	reserved, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	address := reserved.Addr().(*net.TCPAddr)
	if err := reserved.Close(); err != nil {
		return 0, err
	}
	s := &server{url: "http://" + address.String(), process: of.serve(strconv.Itoa(address.Port))}
	s.client = cloudformation.New(cloudformation.Options{
		Region: "us-east-1", BaseEndpoint: &s.url, Retryer: aws.NopRetryer{},
		Credentials: credentials.NewStaticCredentialsProvider("test", "test", ""),
	})
	defer s.stop()
	if s.startUp, err = timed(func() error { return s.start(address.String()) }); err != nil {
		return 0, err
	}
	return measure(s)
}

func (s *server) start(address string) error {
	if err := s.process.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Microsecond) {
		if connection, err := net.Dial("tcp", address); err == nil {
			_, err = s.client.DescribeStacks(context.Background(), &cloudformation.DescribeStacksInput{})
			return errors.Join(err, connection.Close())
		}
	}
	return fmt.Errorf("%s did not listen within a minute", s.process.Path)
}

func (s *server) stop() {
	if s.process.Process != nil {
		_ = s.process.Process.Kill()
		_ = s.process.Wait() // it reports the kill
	}
}

func (s *server) residentMiB() (float64, error) {
	out, err := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(s.process.Process.Pid)).Output()
	if err != nil {
		return 0, fmt.Errorf("asking ps for the resident size: %w", err)
	}
	kib, err := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
	return kib / 1024, err
}
