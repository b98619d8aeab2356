package harness

import (
	"flag"
	"io/fs"
	"net/http"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/onsi/ginkgo/v2"

	"github.com/cfn-parity/cfn-parity/harness/internal/cli"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

// Program is what a binary brings to the harness, besides the scenarios that it
// imports. Every field is optional.
type Program struct {
	// Name is the command's name. It defaults to "parity".
	Name string
	// Version defaults to the one that Go stamps on the main module.
	Version string
	// Snapshots holds the recorded snapshots, each at its scenario's id plus ".json".
	Snapshots fs.FS
	// Emulator makes the target "embedded", which is also what "serve" serves.
	Emulator func() http.Handler
	// ServeFlags are further flags of "serve". They are parsed before Emulator is called.
	ServeFlags *flag.FlagSet
	// EmulatorFlags are like ServeFlags, but belong to every command that can start the emulator.
	EmulatorFlags *flag.FlagSet
	// Services adds to CloudFormation, Cloud Control, CloudWatch Logs, DynamoDB, IAM, Lambda, S3,
	// Secrets Manager, SNS, SQS, SSM and STS.
	Services []Service
}

// Service is an AWS service that scenarios can call.
type Service struct{ service sdkcall.Service }

// NewService makes a Service of an SDK package: NewService(kinesis.NewFromConfig).
func NewService[Client, Options any](newFromConfig func(aws.Config, ...func(*Options)) *Client) Service {
	return Service{sdkcall.NewService(newFromConfig)}
}

// Main runs parity's command line, for the scenarios that the program imports, and exits.
// With --procs it starts copies of the program, so call it first thing in main.
func Main(program Program) { os.Exit(cli.Main(program.install(), os.Args[1:])) }

// Test runs the scenarios under "go test" or "ginkgo", as the command "run"
// would. The PARITY_ variables, such as PARITY_TARGET, apply. The "ginkgo"
// command passes its flags on only if the test file imports Ginkgo.
func Test(t ginkgo.GinkgoTestingT, program Program) { cli.Test(t, program.install()) }

func (p Program) install() cli.Program {
	for _, service := range p.Services {
		sdkcall.Register(service.service)
	}
	if p.Name == "" {
		p.Name = "parity"
	}
	return cli.Program{
		Name: p.Name, Version: p.Version, Snapshots: p.Snapshots,
		Emulator: p.Emulator, ServeFlags: p.ServeFlags, EmulatorFlags: p.EmulatorFlags,
	}
}
