package sdkcall

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/service/cloudcontrol"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/sts"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall/schematable"
)

// Service is an AWS service that can be called.
type Service struct {
	name string
	// operations has each by its bare name. It is made at first use, since a run calls few services.
	operations func() map[string]operation
}

// operation is one call of a service.
type operation interface {
	// prepare checks an input. It gives that with each member spelt as the API spells it, and in the form that send takes.
	prepare(input map[string]any) (respelt map[string]any, prepared any, err error)
	send(ctx context.Context, c *Clients, prepared any) (Reply, error)
	// addMembers adds the name of every member, at any depth, of a reply.
	addMembers(names map[string]bool)
}

var services = sync.OnceValue(func() map[string]Service {
	known := map[string]Service{}
	for _, service := range []Service{
		NewService(newCloudFormation), NewService(iam.NewFromConfig), NewService(s3.NewFromConfig),
		NewService(sns.NewFromConfig), NewService(sqs.NewFromConfig), NewService(ssm.NewFromConfig),
		NewService(sts.NewFromConfig), NewService(cloudcontrol.NewFromConfig),
	} {
		known[service.name] = service
	}
	for _, service := range schematable.Services() {
		known[service.Name] = schemaService(service)
	}
	return known
})

// Register makes more services callable. It must precede every call.
func Register(more ...Service) {
	for _, service := range more {
		services()[service.name] = service
	}
}

// UnknownServiceError says that the program was built without a service's client.
type UnknownServiceError struct{ Service string }

func (e *UnknownServiceError) Error() string {
	return fmt.Sprintf("this program has no client for the service %q (it has %s)",
		e.Service, strings.Join(slices.Sorted(maps.Keys(services())), ", "))
}

func lookUp(name string) (operation, error) {
	serviceName, operationName, found := strings.Cut(name, ".")
	if !found {
		return nil, fmt.Errorf("%q is not of the form service.Operation", name)
	}
	service, found := services()[serviceName]
	if !found {
		return nil, &UnknownServiceError{serviceName}
	}
	op, found := service.operations()[operationName]
	if !found {
		return nil, fmt.Errorf("%s has no operation %q", serviceName, operationName)
	}
	return op, nil
}

// Operations lists the operations of a service, as "service.Operation", sorted.
func Operations(service string) []string {
	known, found := services()[service]
	if !found {
		return nil
	}
	names := slices.Sorted(maps.Keys(known.operations()))
	for i, name := range names {
		names[i] = service + "." + name
	}
	return names
}

// Members lists, sorted, the name of every member that the SDK knows at any
// depth of an operation's reply.
func Members(operation string) []string {
	names := map[string]bool{}
	if op, err := lookUp(operation); err == nil {
		op.addMembers(names)
	}
	return slices.Sorted(maps.Keys(names))
}
