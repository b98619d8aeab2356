package custom

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/template"
)

const (
	// MaxResponse is AWS's limit on the body of a response, in bytes.
	MaxResponse   = 4096
	maxPhysicalID = 1024
)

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
	return []byte(template.JSON(body))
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
