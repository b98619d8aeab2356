package custom

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// The types of request.
const (
	Create = "Create"
	Update = "Update"
	Delete = "Delete"
)

const (
	// ResponsePath begins the path of a ResponseURL. On AWS it is a bucket's name.
	ResponsePath = "/cloudformation-custom-resource-response/"
	// Subject is that of a request that is published to a topic.
	Subject = "AWS CloudFormation custom resource request"
	// MaxResponse is AWS's limit on the body of a response, in bytes.
	MaxResponse = 4096

	maxPhysicalID = 1024
	maxTimeout    = 3600
	signature     = "X-Amz-Signature"
)

// Request is what a custom resource's handler is sent.
type Request struct {
	RequestType           string
	ServiceToken          string
	ResponseURL           string
	StackID               string `json:"StackId"`
	RequestID             string `json:"RequestId"`
	LogicalID             string `json:"LogicalResourceId"`
	PhysicalID            string `json:"PhysicalResourceId,omitempty"`
	ResourceType          string
	ResourceProperties    provider.Properties
	OldResourceProperties provider.Properties `json:",omitempty"`
}

// JSON is the request as it is sent.
func (r Request) JSON() []byte { return encode(r) }

func encode(document any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(document) // it holds only JSON's own types
	return bytes.TrimSpace(text.Bytes())
}

// Key names the object that the response is put to.
func (r Request) Key() string { return r.StackID + "|" + r.LogicalID + "|" + r.RequestID }

// ResponseURL is where the response with that key goes. Its signature is no secret: it is there so
// that a handler which drops the query fails here as it does on AWS.
func ResponseURL(endpoint, key string) string {
	return endpoint + ResponsePath + strings.Replace(url.QueryEscape(key), "%2F", "/", 2) + "?" + signature + "=" + sign(key)
}

// KeyOf reads a ResponseURL. It reports false if the signature does not fit.
func KeyOf(address *url.URL) (key, stackID string, signed bool) {
	key = strings.TrimPrefix(address.Path, ResponsePath)
	stackID, _, _ = strings.Cut(key, "|")
	return key, stackID, address.Query().Get(signature) == sign(key)
}

func sign(key string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(key))) }

// Timeout reads a resource's ServiceTimeout.
func Timeout(properties provider.Properties) (time.Duration, error) {
	if !properties.Has("ServiceTimeout") {
		return maxTimeout * time.Second, nil
	}
	seconds, err := strconv.Atoi(properties.Text("ServiceTimeout"))
	if err != nil || seconds < 1 || seconds > maxTimeout {
		return 0, fmt.Errorf("ServiceTimeout must be an integer between 1 and %d", maxTimeout)
	}
	return time.Duration(seconds) * time.Second, nil
}

// TimedOut is the failure of a request that got no response.
func (r Request) TimedOut() error {
	return fmt.Errorf("CloudFormation did not receive a response from your Custom Resource. Please check your logs for requestId [%s]. "+
		"If you are using the Python cfn-response module, you may need to update your Lambda function code so that "+
		"CloudFormation can attach the updated version.", r.RequestID)
}

// Result is what a handler chooses of its response.
type Result struct {
	// PhysicalID, if empty, is the one that the resource has, or else the request's id.
	PhysicalID string
	Data       map[string]any
	NoEcho     bool
}

// response is the body that a handler puts to the ResponseURL.
type response struct {
	Status     string
	Reason     string          `json:",omitempty"`
	PhysicalID string          `json:"PhysicalResourceId"`
	StackID    string          `json:"StackId"`
	RequestID  string          `json:"RequestId"`
	LogicalID  string          `json:"LogicalResourceId"`
	NoEcho     bool            `json:",omitempty"`
	Data       json.RawMessage `json:",omitempty"`
}

// Respond writes the response of a handler that has succeeded, unless it gives a failure.
func (r Request) Respond(result Result, failure error) []byte {
	body := response{
		Status: "SUCCESS", PhysicalID: cmp.Or(result.PhysicalID, r.PhysicalID, r.RequestID),
		StackID: r.StackID, RequestID: r.RequestID, LogicalID: r.LogicalID, NoEcho: result.NoEcho,
	}
	if failure == nil && result.Data != nil {
		body.Data, failure = json.Marshal(result.Data)
	}
	if failure != nil {
		body.Status, body.Reason = "FAILED", failure.Error()
	}
	return encode(body)
}

// Read checks a response. Its error is the resource's failure. A handler that reports a failure
// still says which resource has failed, so the Result may have an id beside an error.
func (r Request) Read(body []byte) (Result, error) {
	if len(body) > MaxResponse {
		return Result{}, errors.New("Response object is too long.")
	}
	got, err := readResponse(body)
	if err != nil {
		return Result{}, err
	}
	switch {
	case got.Status != "SUCCESS" && got.Status != "FAILED":
		return Result{}, invalid("'%s' is not a valid ResponseStatus", got.Status)
	case got.StackID != r.StackID:
		return Result{}, errors.New("Invalid StackId")
	case got.RequestID != r.RequestID:
		return Result{}, errors.New("Invalid RequestId")
	case got.LogicalID != r.LogicalID:
		return Result{}, errors.New("Invalid LogicalResourceId")
	case got.PhysicalID == "" || len(got.PhysicalID) > maxPhysicalID:
		return Result{}, errors.New("Invalid PhysicalResourceId")
	}
	data, err := attributes(got.Data)
	if err != nil {
		return Result{}, err
	}
	result := Result{PhysicalID: got.PhysicalID, Data: data, NoEcho: got.NoEcho}
	if got.Status == "FAILED" {
		err = fmt.Errorf("Received response status [FAILED] from custom resource. Message returned: %s (RequestId: %s)", got.Reason, r.RequestID)
	}
	return result, err
}

// readResponse takes a member only in its documented case, where encoding/json would take it in any.
func readResponse(body []byte) (got response, err error) {
	var members map[string]json.RawMessage
	if json.Unmarshal(body, &members) != nil {
		return got, invalid("it is not a JSON object")
	}
	for _, member := range []struct {
		name string
		text *string
	}{
		{"Status", &got.Status}, {"Reason", &got.Reason}, {"PhysicalResourceId", &got.PhysicalID},
		{"StackId", &got.StackID}, {"RequestId", &got.RequestID}, {"LogicalResourceId", &got.LogicalID},
	} {
		if value := members[member.name]; value != nil && json.Unmarshal(value, member.text) != nil {
			return got, invalid("Value of property %s must be a string", member.name)
		}
	}
	got.NoEcho, got.Data = strings.EqualFold(strings.Trim(string(members["NoEcho"]), `"`), "true"), members["Data"]
	return got, nil
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("Invalid Response object: "+format, args...)
}

// attributes gives Data in the form that templates are evaluated in, with every scalar as text.
func attributes(data json.RawMessage) (map[string]any, error) {
	values := map[string]any{}
	if len(data) == 0 || string(data) == "null" {
		return values, nil
	}
	object, err := template.Parse(string(data))
	if data[0] != '{' || err != nil {
		return nil, invalid("Value of property Data must be an object")
	}
	for _, member := range object {
		if value := asText(member.Value); value != nil {
			values[member.Key] = value
		}
	}
	return values, nil
}

func asText(value any) any {
	switch value := value.(type) {
	case []any:
		list := make([]any, 0, len(value))
		for _, item := range value {
			if item != nil {
				list = append(list, asText(item))
			}
		}
		return list
	case template.Object:
		for i := range value {
			value[i].Value = asText(value[i].Value)
		}
		return value
	}
	if text, isScalar := template.Text(value); isScalar {
		return text
	}
	return nil
}
