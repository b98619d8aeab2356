package custom

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// Reply is a response that is set before its request comes.
type Reply struct {
	Selector
	Status     string                     `json:"status"`
	Reason     string                     `json:"reason"`
	PhysicalID string                     `json:"physicalResourceId"`
	Data       map[string]json.RawMessage `json:"data"`
	NoEcho     bool                       `json:"noEcho"`
}

// AddReply puts a reply in force.
func (h *Handlers) AddReply(reply Reply) (id string, err error) {
	result := Result{PhysicalID: reply.PhysicalID, Data: map[string]any{}, NoEcho: reply.NoEcho}
	for name, value := range reply.Data {
		result.Data[name] = value
	}
	var failure error
	switch {
	case reply.Status == "FAILED" && reply.Reason == "":
		return "", errors.New("a reply whose status is FAILED needs a reason")
	case reply.Status == "FAILED":
		failure = errors.New(reply.Reason)
	case reply.Status != "" && reply.Status != "SUCCESS":
		return "", fmt.Errorf("status is %q, and must be SUCCESS, FAILED or empty", reply.Status)
	}
	return h.AddForResources(reply.Selector, Answering(func(context.Context, Request) (Result, error) { return result, failure }))
}
