package cleanup

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/lag"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

// document is a request or a reply.
type document = map[string]any

// call makes one call. A refusal is an error that wraps an [*sdkcall.Failure].
func (c *Cleaner) call(ctx context.Context, operation string, input document) (document, error) {
	if c.halted != nil {
		return nil, c.halted
	}
	request, err := sdkcall.Named(operation, input)
	if err != nil {
		return nil, err
	}
	reply, err := lag.Do(ctx, c.target, request, c.target.Clients.Do)
	if c.target.Fatal != nil {
		c.halted = c.target.Fatal(reply, err)
	}
	if c.halted == nil && err != nil {
		c.halted = fmt.Errorf("%s: %w", operation, err)
	}
	if c.halted != nil {
		return nil, c.halted
	}
	if failure := reply.Failure(); failure != nil {
		return nil, fmt.Errorf("%s: %w", operation, failure)
	}
	return reply, nil
}

// list gives the objects under member, from every page of a listing.
func (c *Cleaner) list(ctx context.Context, operation string, input document, member string) ([]document, error) {
	all, err := sdkcall.List(input, member, func(input document) (document, error) { return c.call(ctx, operation, input) })
	if errors.Is(err, sdkcall.ErrEndlessPages) {
		err = fmt.Errorf("%s: %w", operation, err)
	}
	if err != nil {
		return nil, err
	}
	return all, nil
}

func failureIn(err error) *sdkcall.Failure {
	failure, _ := errors.AsType[*sdkcall.Failure](err)
	return failure
}

// hasCode reports whether a call was refused with that error code.
func hasCode(err error, code string) bool {
	failure := failureIn(err)
	return failure != nil && failure.Code == code
}

// textOnly keeps an error's words and drops its cause. It is for a refusal about some part of a thing,
// which [isGone] would otherwise take to mean that the thing itself is gone.
func textOnly(err error) error { return errors.New(err.Error()) }

// isGone reports whether a call failed because its subject does not exist.
func isGone(err error) bool {
	failure := failureIn(err)
	return failure != nil && (failure.HTTPStatus == http.StatusNotFound || strings.Contains(failure.Code, "NotFound") ||
		slices.Contains([]string{"QueueDoesNotExist", "AWS.SimpleQueueService.NonExistentQueue"}, failure.Code) ||
		failure.Code == "ValidationError" && strings.HasSuffix(failure.Message, "does not exist"))
}

func unlessGone(err error) error {
	if isGone(err) {
		return nil
	}
	return err
}

// isMissingOperation reports whether an emulator lacks the operation that was called.
func isMissingOperation(err error) bool {
	failure := failureIn(err)
	return failure != nil && failure.NotImplemented()
}

// isMalformed reports whether a call failed because nothing could have such a name.
func isMalformed(err error) bool {
	failure := failureIn(err)
	return failure != nil && failure.HTTPStatus == http.StatusBadRequest &&
		(strings.HasPrefix(failure.Code, "Validation") || strings.HasPrefix(failure.Code, "InvalidParameter") || failure.Code == "400")
}
