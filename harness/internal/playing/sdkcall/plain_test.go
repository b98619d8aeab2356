package sdkcall

import (
	"io"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/schemas"
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/aws/smithy-go/transport/http/protocol/awsquery"
	"pgregory.net/rapid"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/xmltree"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
)

// drawXML makes up the content of an element, which now and then does not fit its shape.
func drawXML(t *rapid.T, shape *apimodel.Shape) (content string) {
	if rapid.IntRange(0, 60).Draw(t, "odd") == 30 {
		return rapid.SampledFrom([]string{"", " ", "x", "<member/>", "<Other>1</Other>", "<stackname>s</stackname>", "99999999999"}).Draw(t, "oddity")
	}
	switch shape.Kind {
	case apimodel.Structure:
		for _, member := range shape.Members {
			if rapid.Bool().Draw(t, member.Name) {
				content += "<" + member.Name + ">" + drawXML(t, member.Shape) + "</" + member.Name + ">\n"
			}
		}
		return content
	case apimodel.List:
		for range rapid.IntRange(0, 2).Draw(t, "length") {
			content += "<member>" + drawXML(t, shape.Element) + "</member>"
		}
		return content
	}
	return rapid.SampledFrom(map[apimodel.Kind][]string{
		apimodel.String: {"a", " a &amp; b\n", "&#34;"}, apimodel.Boolean: {"true", "false", "1"}, apimodel.Integer: {"0", "+07", "-3"},
		apimodel.Timestamp: {"2026-01-02T03:04:05.600Z", "2026-01-02T03:04:05+01:00"}, apimodel.Double: {"1.50"}, apimodel.Map: {""},
	}[shape.Kind]).Draw(t, "text")
}

func TestAPlainReplyIsWhatTheSDKWouldRead(t *testing.T) {
	operations, read := services()["cloudformation"].operations(), 0
	for seed, name := range slices.Sorted(maps.Keys(operations)) {
		shape := apimodel.Find(name).Output
		if shape == nil {
			continue
		}
		for i := range 20 {
			content := rapid.Custom(func(t *rapid.T) string { return drawXML(t, shape) }).Example(100*seed + i)
			body := "<" + name + "Response><" + name + "Result>" + content + "</" + name + "Result></" + name + "Response>"
			got := plainReply(name, &xmltree.Body{Bytes: []byte(body)})
			if got == nil {
				continue
			}
			read++
			out := reflect.New(operations[name].(*clientOperation).method.Type.Out(0).Elem())
			schema := &smithy.OperationSchema{Schema: smithy.NewSchema(smithy.ShapeID{Name: name}, smithy.ShapeTypeOperation, 0)}
			response := &smithyhttp.Response{Response: &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(body))}}
			err := awsquery.New(schemas.CloudFormation).DeserializeResponse(t.Context(), schema, cloudformation.TypeRegistry, response, out.Interface().(smithy.Deserializable))
			if want := encodeStruct(out.Elem()); err != nil || !reflect.DeepEqual(map[string]any(got), want) {
				t.Fatalf("%s\ngave %v\nbut the SDK gives %v, %v", body, got, want, err)
			}
		}
	}
	if read < 1000 {
		t.Errorf("only %d replies were plain", read)
	}
}
