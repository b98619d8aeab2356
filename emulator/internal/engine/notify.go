package engine

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// notify publishes an event to the stack's notification topics, as lines of Name='value'.
func (e *Engine) notify(s *Stack, ev *Event) {
	if len(s.NotificationARNs) == 0 {
		return
	}
	properties, _ := json.Marshal(ev.Properties) // an evaluated document holds only JSON's own types
	token := ""
	if ev.Operation != nil {
		token = ev.Operation.Token.Text
	}
	var message strings.Builder
	for _, line := range [][2]string{
		{"StackId", s.ID}, {"Timestamp", ev.timestamp()}, {"EventId", ev.ID()}, {"LogicalResourceId", ev.LogicalID},
		{"Namespace", e.env.Account}, {"PhysicalResourceId", ev.PhysicalID}, {"ResourceProperties", string(properties)},
		{"ResourceStatus", ev.Status}, {"ResourceStatusReason", ev.Reason}, {"ResourceType", ev.Type},
		{"StackName", s.Name}, {"ClientRequestToken", cmp.Or(token, "null")},
	} {
		fmt.Fprintf(&message, "%s='%s'\n", line[0], line[1])
	}
	for _, topic := range s.NotificationARNs {
		e.services.Notify(topic, "AWS CloudFormation Notification", message.String())
	}
}
