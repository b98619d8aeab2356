package invariant

import (
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// A rule is one invariant. Its evidence has its id.
type rule = result.Evidence

var all []rule

func declare(id string, grade result.Grade, source, says string) rule {
	r := rule{Kind: result.Fact, ID: id, Grade: grade, Source: source, Statement: says}
	all = append(all, r)
	return r
}

// IDs lists the invariants, sorted.
func IDs() []string {
	ids := make([]string, len(all))
	for i, r := range all {
		ids[i] = r.ID
	}
	return slices.Sorted(slices.Values(ids))
}

// RepeatedKey is the id of the rule that no key comes twice.
const RepeatedKey = "repeated-key"

const (
	protocol  = "smithy-lang/smithy docs/source-2.0/aws/protocols/aws-query-protocol.rst"
	model     = "boto/botocore botocore/data/cloudformation/2010-05-15/service-2.json"
	reference = "CloudFormation API Reference, "
	recording = "localstack/localstack tests/aws/services/cloudformation/test_change_sets.py::TestCaptureUpdateProcess::test_direct_update"
	history   = "Blago93/martyns-law-raas infrastructure/events.json, commit 34642b7, and other histories from AWS"
)

// The API's model.
var (
	wellFormed = declare("well-formed-xml", result.Documented, protocol, "A reply is one well-formed XML document.")
	envelope   = declare("envelope", result.Documented, protocol,
		"A reply's root is named for its operation, in the API's namespace, and holds the result and a request id.")
	httpStatus = declare("http-status", result.Documented, model+"; "+reference+"Common Errors", "A success is HTTP 200, and each error has its own status.")
	errorType  = declare("error-type", result.Documented, protocol, "An error blames the Sender, or the Receiver if the service failed.")

	requiredMember    = declare("required-member", result.Documented, model, "A reply has every member that the model requires.")
	identifyingMember = declare("identifying-member", result.Recorded, recording,
		"A stack, change set, event, output, parameter or export always says which one it is, and so does a resource that was created.")
	unknownMember = declare("unknown-member", result.Documented, model, "A reply has no member that the model lacks.")
	valueType     = declare("value-type", result.Documented, model, "A value has its member's type: a boolean is true or false, and a time is in ISO 8601.")
	enumValue     = declare("enum-value", result.Documented, model, "An enum has one of the model's values.")
	repeatedKey   = declare(RepeatedKey, result.Recorded, recording, "No member comes twice in a structure, and no key twice in a keyed list.")
)

// Identity.
var (
	stackID     = declare("stack-id", result.Documented, reference+"CreateStack", "A stack has an id of its own, and keeps it and its name in every reply.")
	changeSetID = declare("change-set-id", result.Documented, reference+"CreateChangeSet", "A change set keeps its id, its name and its stack in every reply.")
	operationID = declare("operation-id", result.Documented, reference+"CreateStack", "An operation has one id: in its reply, on its events and in its stack.")
	arnForm     = declare("arn", result.Recorded, history, "An ARN has the target's partition, region and account, and that of a stack has its name.")
	askedFor    = declare("asked-for", result.Documented, reference+"DescribeStacks, DescribeStackResources and ListStacks", "A reply holds only what was asked for.")
)

// Time and events.
var (
	timeIsNear  = declare("time-is-near", result.Documented, reference+"Stack", "A time is when the thing happened, so it is near the run's own.")
	timeInOrder = declare("time-in-order", result.Documented, reference+"Stack", "A creation time never changes, and no other time is before it or goes backwards.")
	eventOrder  = declare("event-order", result.Documented, reference+"DescribeStackEvents", "Events are listed newest first.")
	eventID     = declare("event-id", result.Documented, reference+"StackEvent", "Each event has an id of its own.")
	eventsStay  = declare("events-stay", result.Documented, reference+"DescribeStackEvents", "An event that was listed once never changes or vanishes.")
	transition  = declare("status-transition", result.Recorded, history, "A status follows only one that can lead to it.")
	settled     = declare("settled-stack", result.Recorded, history, "A stack that has settled has nothing in progress.")
	agreement   = declare("status-agreement", result.Recorded, recording, "A settled stack, its resources and its latest events tell the same story.")
)
