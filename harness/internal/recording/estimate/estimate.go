package estimate

import (
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/lag"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// Unknown is the estimate for a scenario that could not be tried.
const Unknown = time.Minute

// In seconds. Together they give the 8 to 10 that a change set and the creation of one parameter take.
const (
	perCall      = 0.3
	perOperation = 2.0
	perChangeSet = 3.0
	// Polls come at growing pauses, so the end of an operation is seen this much later.
	polling = 1.2
	// failedTopic is what it takes a topic to fail to create, and to be rolled back.
	failedTopic = 145.0
)

// seconds gives the time of one resource's work. The figures are medians from 46 event histories of real
// accounts, rounded. A type that they lack is taken to be as quick as a parameter.
func seconds(resourceType, status string) float64 {
	createAndDelete, known := map[string][2]float64{
		"AWS::CloudFormation::Stack": {11, 11}, "AWS::DynamoDB::Table": {14, 12}, "AWS::EC2::VPC": {14, 2}, "AWS::Events::Rule": {62, 31},
		"AWS::IAM::Group": {17, 1}, "AWS::IAM::InstanceProfile": {131, 1}, "AWS::IAM::ManagedPolicy": {17, 1}, "AWS::IAM::Policy": {17, 1},
		"AWS::IAM::Role": {18, 10}, "AWS::IAM::User": {17, 1}, "AWS::Lambda::Function": {8, 4}, "AWS::Logs::LogGroup": {10, 1},
		"AWS::S3::Bucket": {15, 1.5}, "AWS::SNS::Topic": {7, 46}, "AWS::SQS::Queue": {32, 31}, "AWS::SecretsManager::Secret": {2, 6},
	}[resourceType]
	switch {
	case !known || !strings.HasSuffix(status, "_COMPLETE") && resourceType != events.StackType:
		return 1.5
	case status == "DELETE_COMPLETE":
		return createAndDelete[1]
	}
	return createAndDelete[0]
}

// Play takes a transcript that ends with the events that clean-up read. A nested stack's time is added
// to its parent's, even where two would overlap.
func Play(t *transcript.Transcript) time.Duration {
	total, histories := 0.0, map[string][]events.Event{}
	quiet, changed := time.Duration(0), false
	for _, call := range t.Calls {
		if history := events.History(call.Reply["StackEvents"]); len(history) > 0 && len(history) >= len(histories[history[0].StackID]) {
			histories[history[0].StackID] = history
		}
		if changed && lag.NeedsQuiet(call.Operation, call.Input) {
			quiet, changed = quiet+lag.Quiet, false
		}
		changed = changed || !call.OnlyReads()
		total += perCall + ownTime(call)
	}
	for _, history := range histories {
		total += polling * stackTime(history)
	}
	return time.Duration(total*float64(time.Second)) + quiet + t.Paused
}

// ownTime is for work that leaves no event in a stack that the scenario made. The time of a change set
// is measured, and the others are guesses.
func ownTime(call transcript.Call) float64 {
	switch name := strings.TrimPrefix(call.Operation, "cloudformation."); {
	case call.Reply["Error"] != nil:
		return 0
	case name == "CreateChangeSet":
		return perChangeSet
	case name == "DetectStackDrift" || name == "CreateStackRefactor" || strings.HasPrefix(name, "cloudcontrol.") && !call.OnlyReads():
		return 8
	case name == "RegisterType" || name == "UpdateStackSet" || name == "DetectStackSetDrift" || strings.HasSuffix(name, "StackInstances") && !call.OnlyReads():
		return 30
	}
	return 0
}

// stackTime follows the longest chain of work. The emulator starts a resource only once those that it
// waits for have ended, so what ended before its first event is taken to be among them.
func stackTime(history []events.Event) float64 {
	now, started := 0.0, map[string]float64{}
	for _, event := range history {
		begun, underWay := started[event.LogicalID]
		switch {
		case event.IsOwn():
			if event.Reason == events.UserInitiated || strings.HasSuffix(event.Status, "ROLLBACK_IN_PROGRESS") {
				now += perOperation
			}
		case !events.Settled(event.Status):
			if !underWay {
				started[event.LogicalID] = now
			}
		case underWay:
			length := seconds(event.Type, event.Status)
			if event.Type == "AWS::SNS::Topic" && event.Status == "CREATE_FAILED" && !event.IsCancellation() {
				length = failedTopic
			}
			now = max(now, begun+length)
			delete(started, event.LogicalID)
		}
	}
	return now
}
