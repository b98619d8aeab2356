package sdkcall

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/smithy-go"
	smithytime "github.com/aws/smithy-go/time"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/xmltree"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
)

// plainProtocol reads a reply of CloudFormation straight into a document, if it is plain XML that
// fits AWS's model exactly. The SDK reads every other reply, so it alone decides what an odd one means.
type plainProtocol struct{ smithyhttp.ClientProtocol }

func newCloudFormation(config aws.Config, _ ...func(*cloudformation.Options)) *cloudformation.Client {
	return cloudformation.NewFromConfig(config, func(o *cloudformation.Options) { o.Protocol = plainProtocol{o.Protocol} })
}

func (p plainProtocol) DeserializeResponse(
	ctx context.Context, schema *smithy.OperationSchema, errorTypes *smithy.TypeRegistry, response *smithyhttp.Response, out smithy.Deserializable,
) error {
	if last := answerIn(ctx); last.status == http.StatusOK {
		if last.plain = plainReply(schema.ID().Name, &last.body); last.plain != nil {
			return nil
		}
	}
	return p.ClientProtocol.DeserializeResponse(ctx, schema, errorTypes, response, out)
}

// plainReply gives nil for a reply that the SDK must read.
func plainReply(name string, body *xmltree.Body) Reply {
	operation := apimodel.Find(name)
	root, ok := body.Plain()
	if !ok || operation == nil || operation.Output == nil || root.Name.Local != name+"Response" ||
		len(root.Children) == 0 || root.Children[0].Name.Local != name+"Result" {
		return nil
	}
	reply, _ := plainValue(operation.Output, root.Children[0]).(map[string]any)
	return reply
}

// plainValue gives nil for an element that does not fit its shape.
func plainValue(shape *apimodel.Shape, e *xmltree.Element) any {
	switch shape.Kind {
	case apimodel.Structure:
		object := make(map[string]any, len(e.Children))
		for _, child := range e.Children {
			member := shape.Member(child.Name.Local)
			if member == nil || object[member.Name] != nil {
				return nil
			}
			if object[member.Name] = plainValue(member.Shape, child); object[member.Name] == nil {
				return nil
			}
		}
		return object
	case apimodel.List:
		list := make([]any, len(e.Children))
		for i, child := range e.Children {
			if list[i] = plainValue(shape.Element, child); list[i] == nil {
				return nil
			}
		}
		return list
	}
	if len(e.Children) > 0 {
		return nil
	}
	return plainScalar(shape, e.Text)
}

// plainScalar gives nil for what it leaves to the SDK: maps and fractions, which are rare, and an empty enum, which the SDK drops.
func plainScalar(shape *apimodel.Shape, text string) any {
	switch shape.Kind {
	case apimodel.String:
		if text != "" || shape.Enum == nil {
			return text
		}
	case apimodel.Boolean:
		if value, err := strconv.ParseBool(text); err == nil {
			return value
		}
	case apimodel.Integer:
		if value, err := strconv.ParseInt(text, 10, 32); err == nil {
			return json.Number(strconv.FormatInt(value, 10))
		}
	case apimodel.Timestamp:
		if value, err := smithytime.ParseDateTime(text); err == nil {
			return value.UTC().Format(time.RFC3339Nano)
		}
	}
	return nil
}
