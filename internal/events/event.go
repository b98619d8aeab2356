package events

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// StackType is the resource type of a stack, nested or not.
const StackType = "AWS::CloudFormation::Stack"

// Reasons that CloudFormation itself gives.
const (
	UserInitiated = "User Initiated"
	// Transformed repeats a stack's status once its transforms have run.
	Transformed = "Transformation succeeded"
	// Initiated repeats a resource's status once it has its id.
	Initiated = "Resource creation Initiated"
	Replacing = "Requested update requires the creation of a new physical resource; hence creating one."
)

// Event is one element of a DescribeStackEvents reply. An absent member is empty.
type Event struct {
	ID, StackID, StackName, OperationID string
	LogicalID, PhysicalID, Type         string
	Status, DetailedStatus, Reason      string
	Timestamp                           string
}

// Read makes an event of its members, which it asks for by name.
func Read(member func(name string) string) Event {
	return Event{
		ID: member("EventId"), StackID: member("StackId"), StackName: member("StackName"), OperationID: member("OperationId"),
		LogicalID: member("LogicalResourceId"), PhysicalID: member("PhysicalResourceId"), Type: member("ResourceType"),
		Status: member("ResourceStatus"), DetailedStatus: member("DetailedStatus"), Reason: member("ResourceStatusReason"),
		Timestamp: member("Timestamp"),
	}
}

// Of reads an event from a document.
func Of(document any) Event {
	object, _ := document.(map[string]any)
	return Read(func(name string) string {
		text, _ := object[name].(string)
		return text
	})
}

// Parse reads an event from JSON.
func Parse(json string) Event {
	type member struct{ name, text string }
	members := make([]member, 0, 16)
	for name, value := range gjson.Parse(json).ForEach {
		members = append(members, member{name.Str, value.Str})
	}
	return Read(func(name string) string {
		if i := slices.IndexFunc(members, func(m member) bool { return m.name == name }); i >= 0 {
			return members[i].text
		}
		return ""
	})
}

// History reads the StackEvents of a reply, and puts them oldest first.
func History(newestFirst any) []Event {
	list, _ := newestFirst.([]any)
	history := make([]Event, len(list))
	for i, document := range list {
		history[len(list)-1-i] = Of(document)
	}
	return history
}

// IsOwn reports whether the event is about the stack itself, not one of its resources.
// A resource may have its stack's name as its logical id.
func (e Event) IsOwn() bool {
	return e.LogicalID == e.StackName && (e.Type == StackType || e.Type == "" || e.PhysicalID != "" && e.PhysicalID == e.StackID)
}

// IsConsistencyCheck reports whether the event only announces a check for eventual
// consistency, which AWS does for some types, some of the time.
func (e Event) IsConsistencyCheck() bool {
	return e.DetailedStatus == "CONFIGURATION_COMPLETE" || e.Reason == "Eventual consistency check initiated"
}

// IsCancellation reports whether the resource failed only because another did.
func (e Event) IsCancellation() bool {
	return e.Reason == "Resource creation cancelled" || e.Reason == "Resource update cancelled"
}

// StartsOperation reports whether the event is the first of a create, update, delete or import.
func (e Event) StartsOperation() bool {
	return e.IsOwn() && !e.IsConsistencyCheck() && e.Reason != Transformed &&
		slices.Contains([]string{"CREATE_IN_PROGRESS", "UPDATE_IN_PROGRESS", "DELETE_IN_PROGRESS", "IMPORT_IN_PROGRESS"}, e.Status)
}

// Operations cuts a history where each operation starts. A rollback and a clean-up
// stay with the operation that they follow.
func Operations(history []Event) [][]Event {
	var operations [][]Event
	start := 0
	for i := 1; i <= len(history); i++ {
		if i == len(history) || history[i].StartsOperation() {
			operations, start = append(operations, history[start:i]), i
		}
	}
	return operations
}

// StackName gives the name in a stack's id, or else the text as it is.
func StackName(nameOrID string) string {
	if _, rest, isID := strings.Cut(nameOrID, ":stack/"); isID {
		name, _, _ := strings.Cut(rest, "/")
		return name
	}
	return nameOrID
}
