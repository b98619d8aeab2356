package cdk

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/cfn-parity/cfn-parity/emulator/internal/custom"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// createFailed is the id by which the CDK's framework knows to ignore the Delete that follows a failed Create.
const createFailed = "AWSCDK::CustomResourceProviderFramework::CREATE_FAILED"

// errUnknown says that the answer depends on something that is only taken to exist.
var errUnknown = errors.New("unknown")

type handler func(*provider.Region, custom.Request) (custom.Result, error)

func handlerOf(resourceType string) handler {
	switch resourceType {
	case "Custom::AWSCDKCfnJson":
		return parseJSON
	case "Custom::AWSCDKCfnJsonStringify":
		return stringifyJSON
	case "Custom::AWSCDKOpenIdConnectProvider":
		return openIDProvider
	case "Custom::CrossRegionExportReader":
		return readExports
	case "Custom::CrossRegionExportWriter":
		return writeExports
	case "Custom::CrossRegionStringParameterReader":
		return readEdgeFunction
	case "Custom::LogRetention":
		return retainLogs
	case "Custom::S3AutoDeleteObjects":
		return autoDeleteObjects
	case "Custom::S3BucketNotifications":
		return notify
	}
	return nil
}

// Answer does a request's work and returns the body of its response, if the type is one of the CDK's.
func Answer(region *provider.Region, request custom.Request) (body []byte, known bool) {
	handle := handlerOf(request.ResourceType)
	switch {
	case handle == nil:
		return nil, false
	case request.RequestType == custom.Delete && request.PhysicalID == createFailed:
		return request.Respond(custom.Result{}, nil), true
	}
	result, err := handle(region, request)
	if errors.Is(err, errUnknown) {
		return nil, false
	}
	if failure, ok := errors.AsType[*provider.Failure](err); ok {
		err = errors.New(failure.Message)
	}
	if err != nil && request.RequestType == custom.Create && result.PhysicalID == "" {
		result.PhysicalID = createFailed
	}
	return request.Respond(result, err), true
}

// regionNamed returns the region that a property names, which is the stack's own if it is empty.
func regionNamed(own *provider.Region, name string) (*provider.Region, error) {
	if name == "" || name == own.Env.Region {
		return own, nil
	}
	return own.Open(name)
}

func parseJSON(_ *provider.Region, r custom.Request) (custom.Result, error) {
	var value json.RawMessage
	if err := json.Unmarshal([]byte(r.ResourceProperties.Text("Value")), &value); err != nil {
		return custom.Result{}, fmt.Errorf("SyntaxError: %w", err)
	}
	return custom.Result{Data: map[string]any{"Value": value}}, nil
}

func stringifyJSON(_ *provider.Region, r custom.Request) (custom.Result, error) {
	text := r.ResourceProperties.Document("Value")
	if _, isText := r.ResourceProperties["Value"].(string); isText {
		quoted, _ := json.Marshal(text) // text always encodes
		text = string(quoted)
	}
	return custom.Result{Data: map[string]any{"Value": text}}, nil
}
