package sqs

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// attributes are the settings of a queue, each already checked.
type attributes map[string]string

func defaultAttributes(fifo bool) attributes {
	a := attributes{
		"DelaySeconds":                  "0",
		"MaximumMessageSize":            "1048576",
		"MessageRetentionPeriod":        "345600",
		"ReceiveMessageWaitTimeSeconds": "0",
		"VisibilityTimeout":             "30",
		"SqsManagedSseEnabled":          "true",
	}
	if fifo {
		a["FifoQueue"] = "true"
		a["ContentBasedDeduplication"] = "false"
		a["DeduplicationScope"] = "queue"
		a["FifoThroughputLimit"] = "perQueue"
	}
	return a
}

func (a attributes) isFIFO() bool { return a["FifoQueue"] == "true" }

func (a attributes) number(name string) int {
	n, _ := strconv.Atoi(a[name])
	return n
}

// withChanges returns the attributes after a set of changes. An empty value removes an optional one.
func (s *Service) withChanges(current attributes, changes map[string]string) (attributes, error) {
	next := maps.Clone(current)
	names := slices.AppendSeq(make([]string, 0, 16), maps.Keys(changes))
	slices.Sort(names)
	for _, name := range names {
		value, err := s.checkAttribute(name, changes[name], current.isFIFO())
		if err != nil {
			return nil, err
		}
		if next[name] = value; value == "" {
			delete(next, name)
		}
	}
	if next["FifoThroughputLimit"] == "perMessageGroupId" && next["DeduplicationScope"] != "messageGroup" {
		return nil, apierr.New("InvalidAttributeValue", "Invalid value for the parameter FifoThroughputLimit. Reason: To set FifoThroughputLimit to perMessageGroupId, the DeduplicationScope must be messageGroup.")
	}
	return next, next.settleEncryption(changes)
}

// settleEncryption keeps to one kind of encryption: the one that was asked for last.
func (a attributes) settleEncryption(changes map[string]string) error {
	if strings.EqualFold(changes["SqsManagedSseEnabled"], "true") {
		if changes["KmsMasterKeyId"] != "" {
			return apierr.New("InvalidAttributeValue", "You can use one type of server-side encryption (SSE) at one time. You can either enable KMS SSE or SQS SSE.")
		}
		delete(a, "KmsMasterKeyId")
	}
	if a["KmsMasterKeyId"] == "" {
		delete(a, "KmsDataKeyReusePeriodSeconds")
		return nil
	}
	a["SqsManagedSseEnabled"] = "false"
	a["KmsDataKeyReusePeriodSeconds"] = cmp.Or(a["KmsDataKeyReusePeriodSeconds"], "300")
	return nil
}

// checkAttribute returns a value as SQS stores it.
func (s *Service) checkAttribute(name, value string, fifo bool) (string, error) {
	if low, high, numeric := rangeOf(name); numeric {
		n, err := strconv.Atoi(value)
		return strconv.Itoa(n), requireValid(name, err == nil && n >= low && n <= high)
	}
	if choices := choicesOf(name, fifo); choices != nil {
		i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, value) })
		return choices[max(i, 0)], requireValid(name, i >= 0)
	}
	switch {
	case !slices.Contains([]string{"KmsMasterKeyId", "Policy", "RedrivePolicy", "RedriveAllowPolicy"}, name):
		return "", unknownAttribute(name)
	case value == "" || name == "KmsMasterKeyId":
		return value, nil
	case name == "RedrivePolicy":
		return s.checkRedrivePolicy(value, fifo)
	case name == "RedriveAllowPolicy":
		return checkRedriveAllowPolicy(value)
	}
	document, err := policy.Parse(value)
	if err != nil {
		return "", requireValid(name, false)
	}
	return document.Stored(s.env.Partition()), nil
}

func rangeOf(name string) (low, high int, numeric bool) {
	switch name {
	case "DelaySeconds":
		return 0, 900, true
	case "MaximumMessageSize":
		return 1024, 1048576, true
	case "MessageRetentionPeriod":
		return 60, 1209600, true
	case "ReceiveMessageWaitTimeSeconds":
		return 0, 20, true
	case "VisibilityTimeout":
		return 0, 43200, true
	case "KmsDataKeyReusePeriodSeconds":
		return 60, 86400, true
	default:
		return 0, 0, false
	}
}

// choicesOf is nil for an attribute that is not a choice, or that this kind of queue lacks.
func choicesOf(name string, fifo bool) []string {
	switch {
	case name == "SqsManagedSseEnabled", fifo && name == "ContentBasedDeduplication":
		return []string{"true", "false"}
	case fifo && name == "FifoQueue":
		return []string{"true"}
	case fifo && name == "DeduplicationScope":
		return []string{"queue", "messageGroup"}
	case fifo && name == "FifoThroughputLimit":
		return []string{"perQueue", "perMessageGroupId"}
	default:
		return nil
	}
}

func requireValid(name string, valid bool) error {
	if valid {
		return nil
	}
	return apierr.New("InvalidAttributeValue", "Invalid value for the parameter %s.", name)
}

func unknownAttribute(name string) error {
	return apierr.New("InvalidAttributeName", "Unknown Attribute %s.", name)
}

// SetQueueAttributes changes attributes: all that are given, or none.
func (s *Service) SetQueueAttributes(in *sdk.SetQueueAttributesInput) (*sdk.SetQueueAttributesOutput, error) {
	q, err := s.find(in.QueueUrl)
	if err != nil {
		return nil, err
	}
	next, err := s.withChanges(q.attributes, in.Attributes)
	if err != nil {
		return nil, err
	}
	q.attributes, q.modified = next, s.env.Now()
	return nil, nil
}

// GetQueueAttributes is the operation of that name.
func (s *Service) GetQueueAttributes(in *sdk.GetQueueAttributesInput) (*sdk.GetQueueAttributesOutput, error) {
	q, err := s.find(in.QueueUrl)
	if err != nil {
		return nil, err
	}
	all := maps.Clone(q.attributes)
	visible, inFlight, delayed := q.count(s.env.Now())
	all["ApproximateNumberOfMessages"] = strconv.Itoa(visible)
	all["ApproximateNumberOfMessagesNotVisible"] = strconv.Itoa(inFlight)
	all["ApproximateNumberOfMessagesDelayed"] = strconv.Itoa(delayed)
	all["CreatedTimestamp"] = strconv.FormatInt(q.created.Unix(), 10)
	all["LastModifiedTimestamp"] = strconv.FormatInt(q.modified.Unix(), 10)
	all["QueueArn"] = s.env.ARN("sqs", q.name)
	for _, name := range in.AttributeNames {
		if !slices.Contains(name.Values(), name) {
			return nil, unknownAttribute(string(name))
		}
	}
	return &sdk.GetQueueAttributesOutput{Attributes: chosen(all, in.AttributeNames)}, nil
}

// chosen keeps the attributes that a caller named. SQS leaves the member out if none remain.
func chosen[Name ~string](all map[string]string, names []Name) map[string]string {
	if !slices.Contains(names, "All") {
		maps.DeleteFunc(all, func(name, _ string) bool { return !slices.Contains(names, Name(name)) })
	}
	if len(all) == 0 {
		return nil
	}
	return all
}
