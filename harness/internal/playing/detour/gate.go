package detour

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

const (
	waitType   = "AWS::CloudFormation::WaitCondition"
	handleType = "AWS::CloudFormation::WaitConditionHandle"
	// handleSuffix makes the logical id of a gate's handle from the gate's.
	handleSuffix = "OwnHandle"
	// GateTimeout is that of the fixtures' Gate, and of no other resource.
	GateTimeout = "PT10M"
)

// otherGate changes a Gate, in place, to the older form of wait condition, and adds its handle.
func (d *Detour) otherGate(id string, resources document) (standIn, bool) {
	gate, _ := resources[id].(document)
	if !d.offers(GateWithHandle) || gate["Type"] != waitType || pattern.Select(gate, "CreationPolicy.ResourceSignal.Timeout") != GateTimeout {
		return standIn{}, false
	}
	handle, written := id+handleSuffix, document{}
	properties, _ := gate["Properties"].(document)
	for name, value := range properties {
		written[name] = fmt.Sprint(value)
	}
	sent := document{"Handle": document{"Ref": handle}, "Timeout": "600"}
	maps.Copy(sent, written)
	delete(gate, "CreationPolicy")
	// All else waits for the handle too, so that nothing gets a start on the gate.
	for _, other := range resources {
		if other, ok := other.(document); ok && other["Type"] != handleType {
			other["DependsOn"] = append(asList(other["DependsOn"]), handle)
		}
	}
	gate["Properties"], resources[handle] = sent, document{"Type": handleType}
	return standIn{way: GateWithHandle, written: shape{waitType, written}, sent: shape{waitType, sent}}, true
}

func asList(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

func (s *standIns) isGate(id string) bool {
	return slices.ContainsFunc(s.byID[id], func(other standIn) bool { return other.way == GateWithHandle })
}

// isAboutAddedHandle finds the events, resources and changes that the scenario did not ask for.
func (s *standIns) isAboutAddedHandle(element any) bool {
	object, _ := element.(document)
	if change, isChange := object["ResourceChange"].(document); isChange {
		object = change
	}
	gate, found := strings.CutSuffix(pattern.Text(object, "LogicalResourceId"), handleSuffix)
	return found && s.isGate(gate)
}

func (d *Detour) isSignalToGate(request sdkcall.Request) bool {
	return request.Operation == "cloudformation.SignalResource" && d.standIns.isGate(pattern.Text(request.Input, "LogicalResourceId"))
}

// signalHandle puts the signal to the URL of the gate's handle.
func (d *Detour) signalHandle(ctx context.Context, signal sdkcall.Request) (sdkcall.Reply, error) {
	describe, err := sdkcall.Named("cloudformation.DescribeStackResource", document{
		"StackName": signal.Input["StackName"], "LogicalResourceId": pattern.Text(signal.Input, "LogicalResourceId") + handleSuffix,
	})
	if err != nil {
		return nil, err
	}
	d.take(GateWithHandle)
	handle, err := d.sendByName(ctx, describe, false)
	if err != nil || handle.Failure() != nil {
		return handle, err
	}
	address, _ := pattern.Select(document(handle), "StackResourceDetail.PhysicalResourceId").(string)
	body := result.JSON(document{"Status": signal.Input["Status"], "UniqueId": signal.Input["UniqueId"], "Reason": "signalled", "Data": "none"})
	status, err := d.put(ctx, address, body)
	switch {
	case ctx.Err() != nil:
		return nil, &sdkcall.BrokenError{Cause: sdkcall.Interrupted, Err: ctx.Err()}
	case err != nil:
		return nil, &sdkcall.BrokenError{Cause: sdkcall.NotSent, Err: err}
	case status < http.StatusMultipleChoices:
		return sdkcall.Reply{}, nil
	}
	return sdkcall.Failure{Code: strconv.Itoa(status), Message: "the handle's URL refused the signal", HTTPStatus: status}.Reply(), nil
}

// put goes to the target, whichever host the address names: an emulator may give
// AWS's, or one that only its container can reach.
func (d *Detour) put(ctx context.Context, address string, body []byte) (status int, err error) {
	handle, err := url.Parse(address)
	if err != nil {
		return 0, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPut, d.target.Endpoint, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Host, request.URL.Path, request.URL.RawPath, request.URL.RawQuery = handle.Host, handle.Path, handle.RawPath, handle.RawQuery
	response, err := d.target.Config.HTTPClient.Do(request)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}
