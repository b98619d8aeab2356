package wire

import (
	"encoding/xml"
	"errors"
	"maps"
	"net/http"
	"reflect"
	"strconv"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

const json10ContentType = "application/x-amz-json-1.0"

// Reply is an encoded answer. It can be written after the state that it describes has changed.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Write sends the reply. A client that has gone away is not the server's error.
func (r Reply) Write(w http.ResponseWriter) {
	maps.Copy(w.Header(), r.Header)
	if len(r.Body) > 0 {
		w.Header().Set("Content-Length", strconv.Itoa(len(r.Body)))
	}
	w.WriteHeader(r.Status)
	_, _ = w.Write(r.Body)
}

func newReply(call *Call, status int, requestID string, body []byte) Reply {
	contentType, idHeader := "text/xml", "X-Amzn-Requestid"
	switch call.protocol {
	case json10:
		contentType = json10ContentType
	case json11:
		contentType = "application/x-amz-json-1.1"
	case restJSON:
		contentType = "application/json"
	case restXML:
		contentType, idHeader = "application/xml", "X-Amz-Request-Id"
	}
	return Reply{Status: status, Header: http.Header{"Content-Type": {contentType}, idHeader: {requestID}}, Body: body}
}

// Failure renders err in the call's protocol. Any error but an *apierr.Error is the emulator's own
// fault, and becomes a 500.
func Failure(call *Call, err error, requestID string) Reply {
	return failure(call, err, requestID, "")
}

func failure(call *Call, err error, requestID, namespace string) Reply {
	refusal, ok := errors.AsType[*apierr.Error](err)
	if !ok {
		refusal = apierr.New("InternalFailure", "%v", err).WithStatus(http.StatusInternalServerError)
	}
	if call.isJSON() || call.protocol == restJSON {
		return jsonFailure(call, refusal, requestID)
	}
	var w xmlWriter
	describe := func() {
		w.leaf("Code", refusal.Code)
		w.leaf("Message", refusal.Message)
	}
	switch call.protocol {
	case restXML:
		w.WriteString(xml.Header + "<Error>")
		describe()
		w.leaf("RequestId", requestID)
		w.close("Error")
	case ec2Query:
		w.WriteString(xml.Header + "<Response><Errors><Error>")
		describe()
		w.WriteString("</Error></Errors>")
		w.leaf("RequestID", requestID)
		w.close("Response")
	default:
		w.openRoot("ErrorResponse", namespace)
		w.open("Error")
		w.leaf("Type", blame(refusal))
		describe()
		w.close("Error")
		w.leaf("RequestId", requestID)
		w.close("ErrorResponse")
	}
	return newReply(call, refusal.Status, requestID, w.Bytes())
}

func jsonFailure(call *Call, refusal *apierr.Error, requestID string) Reply {
	body := struct {
		Type    string `wire:"__type"`
		Message string `wire:"message"`
	}{refusal.Code, refusal.Message}
	if call.Service == "sqs" {
		body.Type = "com.amazonaws.sqs#" + sqsErrorShape(refusal.Code)
	}
	reply := newReply(call, refusal.Status, requestID, appendJSON(nil, reflect.ValueOf(body)))
	switch {
	case call.Service == "sqs":
		reply.Header.Set("X-Amzn-Query-Error", refusal.Code+";"+blame(refusal))
	case call.protocol == restJSON:
		reply.Header.Set("X-Amzn-Errortype", refusal.Code)
	}
	return reply
}

func blame(refusal *apierr.Error) string {
	if refusal.Status >= http.StatusInternalServerError {
		return "Receiver"
	}
	return "Sender"
}

// sqsErrorShape names the error for which SQS still reports the code of its older query protocol.
func sqsErrorShape(code string) string {
	switch code {
	case "AWS.SimpleQueueService.NonExistentQueue":
		return "QueueDoesNotExist"
	case "AWS.SimpleQueueService.EmptyBatchRequest":
		return "EmptyBatchRequest"
	case "AWS.SimpleQueueService.TooManyEntriesInBatchRequest":
		return "TooManyEntriesInBatchRequest"
	case "QueueAlreadyExists":
		return "QueueNameExists"
	default:
		return code
	}
}

// RESTReply answers a call in the REST-JSON protocol, whose routes are each service's own.
func RESTReply[Out any](call *Call, output *Out, requestID string) Reply {
	return newReply(call, http.StatusOK, requestID, appendJSON(nil, reflect.ValueOf(output)))
}
