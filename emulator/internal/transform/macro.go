package transform

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/emulator/internal/custom"
	"github.com/cfn-parity/cfn-parity/emulator/internal/eval"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

const (
	// macroTimeLimit is this emulator's limit on one run of a macro.
	macroTimeLimit = time.Minute
	// maxMacroReply is Lambda's limit on a reply. It also holds for a macro that is written in Go.
	maxMacroReply = 6 << 20
)

// Macros finds the code of a user's macro. function is nil if the macro is defined and nothing can run it.
type Macros func(name string) (function custom.Function, defined bool)

func errNoMacroCode(name string) error {
	refusal := apierr.NotImplemented("Running the function of the macro " + name)
	refusal.Message += ". Give it a Lambda emulator with --lambda-endpoint (Options.LambdaEndpoint in Go), or a handler with HandleMacro."
	return refusal
}

func (o Outside) macro(name string) (custom.Function, bool) {
	if o.Macros == nil {
		return nil, false
	}
	return o.Macros(name)
}

// macro hands a fragment to a user's function, and returns what that makes of it.
func (r *runner) macro(one invocation, fragment any) (any, error) {
	id := r.Account + "::" + one.name
	function, defined := r.Outside.macro(one.name)
	switch {
	case !defined:
		return nil, apierr.Validation("No transform named %s found.", id)
	case function == nil:
		return nil, errNoMacroCode(one.name)
	}
	parameters, err := r.macroParameters(one)
	if err != nil {
		return nil, err
	}
	event := template.Object{
		{Key: "accountId", Value: r.Account}, {Key: "fragment", Value: fragment}, {Key: "transformId", Value: id},
		{Key: "region", Value: r.Region}, {Key: "params", Value: parameters}, {Key: "templateParameterValues", Value: r.values},
	}
	// A request has one template, so a count tells its uses of macros apart. The event could not,
	// since it may hold a new stack's id.
	r.macros++
	processed, err := r.Calls.once(id+" "+strconv.Itoa(r.macros), func() (string, error) {
		return runMacro(r.Outside.Handlers.Context(), function, id, event)
	})
	if err != nil {
		return nil, err
	}
	if err := r.grow(max(0, len(processed)-len(template.JSON(fragment)))); err != nil {
		return nil, apierr.Validation("Transform %s failed with: %v", id, err)
	}
	wrapped, err := template.Parse(`{"fragment":` + processed + `}`)
	return wrapped.Get("fragment"), err
}

// macroParameters evaluates what is known before any resource exists, and passes the rest on as written.
func (r *runner) macroParameters(one invocation) (template.Object, error) {
	parameters := template.Object{}
	for _, member := range one.parameters {
		value, err := r.arguments.Value(member.Value)
		if err != nil {
			return nil, err
		}
		parameters = append(parameters, template.Member{Key: member.Key, Value: eval.Document(value)})
	}
	return parameters, nil
}

// runMacro returns the fragment of a macro's response, as JSON.
func runMacro(ctx context.Context, function custom.Function, id string, event template.Object) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, macroTimeLimit)
	defer cancel()
	requestID := uuid.NewString()
	body, err := function.Call(ctx, []byte(template.JSON(append(event, template.Member{Key: "requestId", Value: requestID}))))
	if len(body) > maxMacroReply {
		return "", apierr.Validation("Received malformed response from transform %s (it has more than %d bytes)", id, maxMacroReply)
	}
	reply := gjson.ParseBytes(body)
	succeeded, message := strings.EqualFold(reply.Get("status").Str, "success"), reply.Get("errorMessage").Str
	switch {
	case ctx.Err() != nil:
		return "", apierr.Validation("Transform %s failed with: it took more than %s, which is this emulator's limit", id, macroTimeLimit)
	case errors.Is(err, custom.ErrCrashed):
		return "", apierr.Validation("Received malformed response from transform %s (%v)", id, err)
	case err != nil:
		return "", apierr.Validation("Transform %s failed with: %v", id, err)
	// gjson's own check has no limit on nesting, and a deep reply would overflow the stack.
	case !json.Valid(body) || reply.Get("requestId").Str != requestID || succeeded && reply.Get("fragment").Type == gjson.Null:
		return "", apierr.Validation("Received malformed response from transform %s", id)
	case succeeded:
		return reply.Get("fragment").Raw, nil
	case message == "":
		return "", apierr.Validation("Transform %s failed without an error message.", id)
	}
	return "", apierr.Validation("Transform %s failed with: %s", id, message)
}
