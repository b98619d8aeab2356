package provider

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Failure is the failure of a handler. Its text is an event's status reason.
type Failure struct {
	// Code is one of AWS's handler error codes, such as InvalidRequest.
	Code, Message string
	// RequestToken is filled in for the handler.
	RequestToken string
}

func (f *Failure) Error() string {
	return fmt.Sprintf(`Resource handler returned message: "%s" (RequestToken: %s, HandlerErrorCode: %s)`, f.Message, f.RequestToken, f.Code)
}

// Fail returns a Failure with a handler error code.
func Fail(code, format string, args ...any) *Failure {
	return &Failure{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid is a handler's refusal of a resource's properties.
func Invalid(format string, args ...any) error { return Fail("InvalidRequest", format, args...) }

// AlreadyExists is a handler's refusal of a name that is taken.
func AlreadyExists(typeName, identifier string) *Failure {
	return Fail("AlreadyExists", "Resource of type '%s' with identifier '%s' already exists.", typeName, identifier)
}

// NotFound is a handler's answer about a resource that does not exist.
func NotFound(typeName, identifier string) error {
	return &Failure{Code: "NotFound", Message: NotFoundMessage(typeName, identifier)}
}

// NotFoundMessage is the Message of NotFound.
func NotFoundMessage(typeName, identifier string) string {
	return "Resource of type '" + typeName + "' with identifier '" + identifier + "' was not found."
}

// IsNotFound reports whether a handler or a service has said that something does not exist.
func IsNotFound(err error) bool {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure.Code == "NotFound"
	}
	refusal, ok := errors.AsType[*apierr.Error](err)
	return ok && (refusal.Status == http.StatusNotFound || strings.Contains(refusal.Code, "NotFound") || strings.Contains(refusal.Code, "NonExistent"))
}
