package sdkcall

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"maps"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/google/uuid"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall/schematable"
)

// schemaOperation is called with the SDK's protocol, signer and retryer, but with no generated client.
type schemaOperation struct {
	*smithy.OperationSchema
	service *schematable.Service
	token   string
}

func schemaService(service schematable.Service) Service {
	return Service{service.Name, sync.OnceValue(func() map[string]operation {
		operations := map[string]operation{}
		for _, op := range service.Operations {
			// A document cannot hold a stream of events.
			if schema := smithy.NewOperationSchema(op.Schema, op.Input, op.Output); !schema.IsOutputEventStream() {
				operations[schema.ID().Name] = &schemaOperation{schema, &service, op.Token}
			}
		}
		return operations
	})}
}

// Schema gives the SDK's schema of the request's operation, or nil if a generated client keeps that to itself.
func (r Request) Schema() *smithy.OperationSchema {
	if op, ok := r.operation.(*schemaOperation); ok {
		return op.OperationSchema
	}
	return nil
}

func (o *schemaOperation) prepare(input map[string]any) (respelt map[string]any, prepared any, err error) {
	schema := o.Input
	if schema == nil {
		schema = smithy.NewSchema(smithy.ShapeID{}, smithy.ShapeTypeStructure, 0)
	}
	respelt, err = checkMembers(schema, input, "input")
	return respelt, respelt, err
}

func (o *schemaOperation) addMembers(names map[string]bool) {
	seen := map[*smithy.Schema]bool{}
	var visit func(*smithy.Schema)
	visit = func(schema *smithy.Schema) {
		if schema == nil || seen[schema] {
			return
		}
		seen[schema] = true
		for name, member := range schema.Members() {
			if schema.Type() == smithy.ShapeTypeStructure {
				names[name] = true
			}
			visit(member)
		}
	}
	visit(o.Output)
}

func (o *schemaOperation) send(ctx context.Context, c *Clients, prepared any) (Reply, error) {
	input := maps.Clone(prepared.(map[string]any))
	if err := requireLabels(o.Input, input); err != nil {
		return nil, err
	}
	if member := memberNamed(o.Input, o.token); member != nil && input[member.MemberName()] == nil {
		input[member.MemberName()] = uuid.NewString()
	}
	// CloudFormation's client has worked out all that the configuration says.
	client := c.client(reflect.TypeFor[*cloudformation.Client](), func(config aws.Config) any { return newCloudFormation(config) })
	options := client.(*cloudformation.Client).Options()
	attempt := func(ctx context.Context, _ middleware.FinalizeInput) (out middleware.FinalizeOutput, _ middleware.Metadata, err error) {
		out.Result, err = o.attempt(ctx, &options, input)
		return out, middleware.Metadata{}, err
	}
	out, _, err := retry.NewAttemptMiddleware(options.Retryer, smithyhttp.RequestCloner).
		HandleFinalize(ctx, middleware.FinalizeInput{Request: smithyhttp.NewStackRequest()}, middleware.FinalizeHandlerFunc(attempt))
	reply, _ := out.Result.(Reply)
	return reply, err
}

func (o *schemaOperation) attempt(ctx context.Context, options *cloudformation.Options, input map[string]any) (Reply, error) {
	request, err := o.request(ctx, options, input)
	if err != nil {
		return nil, err
	}
	raw, _, err := smithyhttp.NewClientHandlerWithOptions(options.HTTPClient).Handle(ctx, request)
	if err != nil {
		return nil, err
	}
	response, reply := raw.(*smithyhttp.Response), schemaValue{o.Output, map[string]any{}}
	defer response.Body.Close()
	if err := o.service.Protocol.DeserializeResponse(ctx, o.OperationSchema, new(smithy.TypeRegistry), response, reply); err != nil {
		return nil, &smithyhttp.ResponseError{Response: response, Err: err}
	}
	return reply.members, nil
}

// request gives the signed request. These services are regional, so each has a host named as CloudFormation's is.
func (o *schemaOperation) request(ctx context.Context, options *cloudformation.Options, input map[string]any) (*smithyhttp.Request, error) {
	endpoint, err := options.EndpointResolverV2.ResolveEndpoint(ctx, cloudformation.EndpointParameters{
		Region: &options.Region, Endpoint: options.BaseEndpoint,
		UseFIPS: new(options.EndpointOptions.UseFIPSEndpoint == aws.FIPSEndpointStateEnabled),
	})
	if err != nil {
		return nil, err
	}
	request := smithyhttp.NewStackRequest().(*smithyhttp.Request)
	if err := o.service.Protocol.SerializeRequest(ctx, o.OperationSchema, schemaValue{o.Input, input}, request); err != nil {
		return nil, err
	}
	address := request.URL
	address.Scheme, address.Host = endpoint.URI.Scheme, endpoint.URI.Host
	address.Path, address.RawPath = smithyhttp.JoinPath(endpoint.URI.Path, address.Path), smithyhttp.JoinPath(endpoint.URI.Path, address.RawPath)
	if options.BaseEndpoint == nil {
		address.Host = strings.Replace(address.Host, "cloudformation", o.service.Name, 1)
	}

	var body []byte
	if stream := request.GetStream(); stream != nil {
		body, _ = io.ReadAll(stream) // it is in memory
	}
	if request, err = request.SetStream(bytes.NewReader(body)); err != nil {
		return nil, err
	}
	request.ContentLength = int64(len(body))
	credentials, err := options.Credentials.Retrieve(ctx)
	if err != nil {
		return nil, err
	}
	hash := sha256.Sum256(body)
	return request, options.HTTPSignerV4.SignHTTP(ctx, credentials, request.Request, hex.EncodeToString(hash[:]), o.service.Name, options.Region, time.Now())
}
