package httpcall

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"sync"

	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

// operation is the SDK's schema of an operation, with the name by which scenarios call it.
type operation struct {
	*smithy.OperationSchema
	name string // "s3.PutObject"
}

// model has a service's operations, each by its bare name.
type model map[string]*operation

var models sync.Map // by service

// modelOf is empty for a service that has no client in this program.
func modelOf(service string) model {
	if known, found := models.Load(service); found {
		return known.(model)
	}
	m, clients := model{}, spyingClients(func(stack *middleware.Stack) error {
		_, _ = stack.Initialize.Remove("OperationInputValidation") // only some operations have it
		return nil
	})
	for _, name := range sdkcall.Operations(service) {
		if schema := schemaOf(clients, name, nil); schema != nil {
			m[strings.TrimPrefix(name, service+".")] = &operation{schema, name}
		}
	}
	if len(m) > 0 {
		models.Store(service, m)
	}
	return m
}

var validating = sync.OnceValue(func() *sdkcall.Clients { return spyingClients() })

// accepts reports whether an input has every member that the operation requires. Only a generated client
// checks that, so Lambda's operations accept any input. Their routes alone tell them apart.
func (o *operation) accepts(input map[string]any) bool {
	return schemaOf(validating(), o.name, input) != nil
}

// schemaOf starts a call, and stops it where the client hands the operation's schema to its protocol.
// The SDK has no other way from an operation's name to its schema.
func schemaOf(clients *sdkcall.Clients, name string, input map[string]any) *smithy.OperationSchema {
	request, err := sdkcall.Named(name, input)
	if err != nil {
		return nil
	}
	if schema := request.Schema(); schema != nil {
		return schema
	}
	_, err = clients.Do(context.Background(), request)
	if stopped, reached := errors.AsType[*stoppedError](err); reached {
		return stopped.schema
	}
	return nil
}

func spyingClients(options ...func(*middleware.Stack) error) *sdkcall.Clients {
	config := offlineConfig()
	config.APIOptions = options
	config.ServiceOptions = append(config.ServiceOptions, func(_ string, options any) {
		if protocol := reflect.ValueOf(options).Elem().FieldByName("Protocol"); protocol.IsValid() {
			own, _ := reflect.TypeAssert[smithyhttp.ClientProtocol](protocol)
			protocol.Set(reflect.ValueOf(spy{own}))
		}
	})
	return sdkcall.New(config)
}

type spy struct{ smithyhttp.ClientProtocol }

func (spy) SerializeRequest(_ context.Context, schema *smithy.OperationSchema, _ smithy.Serializable, _ *smithyhttp.Request) error {
	return &stoppedError{schema}
}

type stoppedError struct{ schema *smithy.OperationSchema }

func (*stoppedError) Error() string { return "stopped before it was sent" }
