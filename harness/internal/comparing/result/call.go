package result

import "encoding/json"

// PutResponse is the operation of a [Call] that answers a custom resource. It is a plain HTTP PUT,
// and no operation of an SDK.
const PutResponse = "http.PutResponse"

// Call is one request and its reply, shaped as boto3 shapes them.
type Call struct {
	Operation string          `json:"operation"` // "cloudformation.CreateStack"
	Input     json.RawMessage `json:"input,omitempty"`
	// Reply is {"Error": {…}} if the call failed, and nil if nothing came.
	Reply json.RawMessage `json:"reply,omitempty"`
	// Wait says that the call was repeated until its subject settled. Only the
	// last reply is kept.
	Wait bool `json:"wait,omitempty"`
	// Cleanup says that the call was made after the scenario's last step.
	Cleanup bool `json:"cleanup,omitempty"`
	// Ways names the other ways that the call took. Input is then what was sent, and
	// Reply what the scenario was shown.
	Ways []string `json:"ways,omitempty"`
}
