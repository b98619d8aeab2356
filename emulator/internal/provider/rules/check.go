package rules

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// check is one request on its way through a type's rules. The first refusal stands, and later rules
// still run, so none may assume that an earlier one held.
type check struct {
	provider.Request
	enforcer *Enforcer
	// old are the properties that the resource has now. They are nil for a create.
	old provider.Properties
	err error
}

func (c *check) run(rule func(*check)) error {
	if rule != nil && c.err == nil {
		rule(c)
	}
	return c.err
}

func (c *check) updating() bool { return c.old != nil }

// changes reports whether an update changes any of the properties.
func (c *check) changes(names ...string) bool { return c.updating() && c.Differs(c.old, names...) }

// refuse fails the request with an error of the type's service, if the condition holds.
func (c *check) refuse(condition bool, format string, args ...any) {
	if condition && c.err == nil {
		c.err = apierr.New("ValidationException", format, args...)
	}
}

// notFound is refuse for something that does not exist.
func (c *check) notFound(condition bool, format string, args ...any) {
	if condition && c.err == nil {
		status := http.StatusBadRequest
		if matches(`AWS::(ApiGateway(V2)?|CloudFront|EFS|IAM|Lambda|RDS|Route53|Scheduler)::.*`, c.Type) {
			status = http.StatusNotFound
		}
		c.err = apierr.New("NotFoundException", format, args...).WithStatus(status)
	}
}

// duplicate is refuse for something that exists already.
func (c *check) duplicate(condition bool, format string, args ...any) {
	if condition && c.err == nil {
		c.err = apierr.New("AlreadyExistsException", format, args...)
	}
}

// invalidRequest is refuse for an error that the type's handler gives itself, without calling the service.
func (c *check) invalidRequest(condition bool, format string, args ...any) {
	if condition && c.err == nil {
		c.err = provider.Invalid(format, args...)
	}
}

// violate refuses values that break the API model of the service, in the words that all services use for that.
func (c *check) violate(violations ...schema.Violation) {
	if len(violations) == 0 {
		return
	}
	reasons, plural := make([]string, len(violations)), ""
	for i, violation := range violations {
		reasons[i] = violation.String()
	}
	if len(reasons) > 1 {
		plural = "s"
	}
	c.refuse(true, "%d validation error%s detected: %s", len(reasons), plural, strings.Join(reasons, "; "))
}

// each holds every text at a path to a constraint, unless it is empty.
func (c *check) each(path string, holds func(string) bool, constraint string, args ...any) {
	for _, value := range texts(c.Properties, path) {
		if value != "" && !holds(value) {
			c.violate(schema.Violation{Path: path, Value: value, Constraint: fmt.Sprintf(constraint, args...)})
		}
	}
}

func (c *check) between(path string, least, most int) {
	c.each(path, func(value string) bool { n, ok := parseNumber(value); return !ok || n >= least }, "have value greater than or equal to %d", least)
	c.each(path, func(value string) bool { n, ok := parseNumber(value); return !ok || n <= most }, "have value less than or equal to %d", most)
}

func (c *check) among(path string, allowed ...string) {
	c.each(path, func(value string) bool { return slices.Contains(allowed, value) }, "satisfy enum value set: [%s]", strings.Join(allowed, ", "))
}

func (c *check) maxLength(path string, most int) {
	c.each(path, func(value string) bool { return utf8.RuneCountInString(value) <= most }, "have length less than or equal to %d", most)
}

func (c *check) matches(path, pattern string) {
	c.each(path, func(value string) bool { return matches(pattern, value) }, "satisfy regular expression pattern: %s", pattern)
}
