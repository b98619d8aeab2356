package apierr

import (
	"errors"
	"fmt"
	"net/http"
)

// Error is a refusal as it goes on the wire. Message is AWS's exact text.
type Error struct {
	Status  int
	Code    string
	Message string
}

func (e *Error) Error() string { return e.Message }

// New returns a client error with HTTP status 400.
func New(code, format string, args ...any) *Error {
	return &Error{Status: http.StatusBadRequest, Code: code, Message: fmt.Sprintf(format, args...)}
}

// WithStatus returns e with another HTTP status.
func (e *Error) WithStatus(status int) *Error {
	return &Error{Status: status, Code: e.Code, Message: e.Message}
}

// Validation returns CloudFormation's usual refusal.
func Validation(format string, args ...any) *Error {
	return New("ValidationError", format, args...)
}

// NotImplemented says that the emulator lacks something AWS has.
func NotImplemented(what string) *Error {
	return New("NotImplemented", "%s is not implemented by this emulator", what).WithStatus(http.StatusNotImplemented)
}

// IsNotImplemented reports whether an error came from NotImplemented.
func IsNotImplemented(err error) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Status == http.StatusNotImplemented
}
