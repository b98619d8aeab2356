package httpcall

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

// Request is what a tool sent, without its signature and with its body in one piece.
type Request struct {
	// Service and Region are those of the signature.
	Service, Region string
	Method          string
	URL             *url.URL
	Header          http.Header
	Body            []byte
}

// Response is what the target answered.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	// Partial says that Body is only the start of a long download.
	Partial bool
}

// Why a request cannot be read as a call.
var (
	ErrService   = errors.New("scenario files cannot call this service")
	ErrOperation = errors.New("this program does not know the operation")
	ErrInput     = errors.New("a scenario file cannot hold its input")
)

// Blob gives what a call keeps of some bytes: text, or {"base64": …}.
type Blob func(data []byte) any

// Read turns a request into a call. With an error, the call has only an Operation, as far as that is known.
func Read(r *Request, blob Blob) (sdkcall.Request, error) {
	service := cmp.Or(map[string]string{"cloudcontrolapi": "cloudcontrol"}[r.Service], r.Service)
	form, target := formOf(r), r.Header.Get("X-Amz-Target")
	name := cmp.Or(target[strings.LastIndex(target, ".")+1:], form.Get("Action"))
	unread := sdkcall.Request{Operation: service + "." + cmp.Or(name, r.Method)}
	model := modelOf(service)
	if len(model) == 0 {
		return unread, ErrService
	}
	found := &reading{op: model[name], decoder: decoder{blob: blob}}
	if name == "" {
		found = route(model, r, blob)
	}
	switch {
	case found == nil || found.op == nil:
		return unread, ErrOperation
	case name == "":
	case target != "":
		found.input = found.jsonBody(found.op.Input, r.Body)
	default:
		found.input = found.form(found.op.Input, form)
	}
	call, err := sdkcall.Named(found.op.name, found.input)
	if err != nil || found.failed {
		return sdkcall.Request{Operation: found.op.name}, ErrInput
	}
	return call, nil
}

// IsForm reports whether the body is in the query protocol.
func (r *Request) IsForm() bool {
	return r.Service != "s3" && strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded")
}

func formOf(r *Request) url.Values {
	if r.IsForm() {
		form, _ := url.ParseQuery(string(r.Body)) // the target refuses what is malformed
		return form
	}
	if r.Service == "s3" {
		return nil
	}
	return r.URL.Query()
}
