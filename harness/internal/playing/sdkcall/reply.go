package sdkcall

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"

	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// Reply is an operation's output, or {"Error": {"Code", "Message", "HTTPStatus"}}.
type Reply map[string]any

// Failure is a refusal by the target.
type Failure struct {
	Code       string
	Message    string
	HTTPStatus int
}

// Failure gives the refusal that the reply holds, or nil.
func (r Reply) Failure() *Failure {
	object, _ := r["Error"].(map[string]any)
	number, failed := object["HTTPStatus"].(json.Number)
	if !failed {
		return nil
	}
	code, _ := object["Code"].(string)
	message, _ := object["Message"].(string)
	status, _ := strconv.Atoi(number.String())
	return &Failure{code, message, status}
}

// Reply gives the reply that holds the refusal.
func (f Failure) Reply() Reply {
	return Reply{"Error": map[string]any{"Code": f.Code, "Message": f.Message, "HTTPStatus": json.Number(strconv.Itoa(f.HTTPStatus))}}
}

func (f *Failure) Error() string {
	return fmt.Sprintf("%s (HTTP %d): %s", f.Code, f.HTTPStatus, f.Message)
}

// NotImplemented reports whether the target says that it lacks the operation.
func (f *Failure) NotImplemented() bool {
	return f.HTTPStatus == http.StatusNotImplemented ||
		slices.Contains([]string{"InvalidAction", "UnknownAction", "UnknownOperationException", "NotImplemented"}, f.Code)
}

// Values counts the members and elements in the reply, at every depth.
func (r Reply) Values() int { return valuesIn(map[string]any(r)) }

func valuesIn(document any) (count int) {
	switch document := document.(type) {
	case []any:
		for _, element := range document {
			count += 1 + valuesIn(element)
		}
	case map[string]any:
		for _, member := range document {
			count += 1 + valuesIn(member)
		}
	}
	return count
}

// Cause says why a call got no usable answer. It is the same on every run, so
// a known gap can pin it.
type Cause string

// The causes.
const (
	NoAnswer     Cause = "no answer in time"
	NoConnection Cause = "no connection"
	Dropped      Cause = "connection dropped"
	HTML         Cause = "an HTML page, not an API reply"
	Malformed    Cause = "malformed reply"
	TooLarge     Cause = "reply too large"
	Interrupted  Cause = "interrupted"
	NotSent      Cause = "request not sent"
)

// BrokenError says that a call got no usable answer.
type BrokenError struct {
	Cause Cause
	Err   error
}

func (e *BrokenError) Error() string { return fmt.Sprintf("%s: %v", e.Cause, e.Err) }
func (e *BrokenError) Unwrap() error { return e.Err }

// failureOf tells the target's refusals from everything else that can go wrong.
func failureOf(err error, answer *answer) (Reply, error) {
	refusal, named := errors.AsType[smithy.APIError](err)
	named = named && len(answer.body.Bytes) > 0 && refusal.ErrorCode() != "UnknownError"
	// Without a body that names the error, boto3 gives the HTTP status.
	code, message := strconv.Itoa(answer.status), http.StatusText(answer.status)
	switch {
	case answer.status < http.StatusMultipleChoices:
		return nil, brokenBy(err, answer)
	case answer.isHTML() && answer.status < http.StatusInternalServerError:
		return nil, answer.broken(HTML)
	case answer.isHTML():
	case named:
		code, message = refusal.ErrorCode(), cmp.Or(answer.xmlMessage(), refusal.ErrorMessage())
	default:
		message = cmp.Or(answer.start(), message)
	}
	return Failure{code, message, answer.status}.Reply(), nil
}

func brokenBy(err error, answer *answer) *BrokenError {
	network, _ := errors.AsType[*net.OpError](err)
	send, _ := errors.AsType[*smithyhttp.RequestSendError](err)
	switch {
	case errors.Is(err, context.Canceled):
		return &BrokenError{Interrupted, context.Canceled}
	case errors.Is(err, errTooLarge):
		return &BrokenError{TooLarge, errTooLarge}
	case errors.Is(err, context.DeadlineExceeded):
		return &BrokenError{NoAnswer, context.DeadlineExceeded}
	case network != nil && network.Op == "dial":
		return &BrokenError{NoConnection, network}
	case send != nil:
		return &BrokenError{Dropped, send.Err}
	case answer.isHTML():
		return answer.broken(HTML)
	case answer.status != 0:
		return answer.broken(Malformed)
	default:
		return &BrokenError{NotSent, err}
	}
}
