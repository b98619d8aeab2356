package main

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// An alteration is a small wrong in a target's replies, and the finding that names it.
type alteration struct {
	name, finding string
	// shownBy is one of wideScenarios in which it shows.
	shownBy string
	alter   tampering
}

func alterations() []alteration {
	return slices.Concat(modelAlterations(), identityAlterations(), eventAlterations())
}

func modelAlterations() []alteration {
	return []alteration{
		{"text after the root", "well-formed-xml", anExport, editing("ListExports", `</ListExportsResponse>`, `${0}junk`)},
		{"a second root", "well-formed-xml", accountLimits, editing("DescribeAccountLimits", `</DescribeAccountLimitsResponse>`, `$0<Again/>`)},
		{"a root that is never closed", "well-formed-xml", anUpdate, editing("DeleteStack", `</DeleteStackResponse>`, ``)},
		{"a bare ampersand", "well-formed-xml", anUpdate, editing("DeleteStack", `<RequestId>`, `$0&`)},
		{"another root", "envelope root", anUpdate, editing("DescribeStacks", `DescribeStacksResponse`, `Response`)},
		{"no namespace", "envelope namespace", anUpdate, editing("DescribeStacks", ` xmlns="[^"]*"`, ``)},
		{"no request id", "envelope RequestId", anUpdate, dropping("DescribeStacks", "ResponseMetadata")},
		{"no request id in an error", "envelope RequestId", aRefusedName, editing("CreateStack", `</Error><RequestId>.*?</RequestId>`, `</Error>`)},
		{"a success that is 202", "http-status", anUpdate, restating("CreateStack", http.StatusOK, http.StatusAccepted)},
		{"a refusal that is 403", "http-status", aRefusedName, restating("CreateStack", http.StatusBadRequest, http.StatusForbidden)},
		{"a refusal that is 500", "http-status", aRefusedName, restating("CreateStack", http.StatusBadRequest, http.StatusInternalServerError)},
		{"a missing change set that is 400", "http-status", aMissingChangeSet, restating("", http.StatusNotFound, http.StatusBadRequest)},
		{"every error blamed on the server", "error-type", aRefusedName, serverIsBlamed},
		{"an error with no type", "error-type", aRefusedName, editing("", `<Type>Sender</Type>`, ``)},

		{"a stack with no CreationTime", "required-member CreationTime", anUpdate, noCreationTime},
		{"a summary with no CreationTime", "required-member CreationTime", aListedDeletion, dropping("ListStacks", "CreationTime")},
		{"an event with no Timestamp", "required-member Timestamp", anUpdate, dropping("DescribeStackEvents", "Timestamp")},
		{"an event with no id", "required-member EventId", anUpdate, dropping("DescribeStackEvents", "EventId")},
		{"an event with no StackName", "required-member StackName", anUpdate, dropping("DescribeStackEvents", "StackName")},
		{"a resource with no time", "required-member LastUpdatedTimestamp", aChild, dropping("ListStackResources", "LastUpdatedTimestamp")},
		{"a stack with no id", "identifying-member StackId", anUpdate, dropping("DescribeStacks", "StackId")},
		{"an event with no type", "identifying-member ResourceType", anUpdate, dropping("DescribeStackEvents", "ResourceType")},
		{"a change set with no name", "identifying-member ChangeSetName", aMissingChangeSet, dropping("DescribeChangeSet", "ChangeSetName")},
		{"a child with a root and no parent", "identifying-member ParentId", aChild, dropping("DescribeStacks", "ParentId")},
		{"an export with no value", "identifying-member Value", anExport, dropping("ListExports", "Value")},
		{"events with no physical id", "identifying-member PhysicalResourceId", anUpdate, dropping("DescribeStackEvents", "PhysicalResourceId")},
		{"a resource with no physical id", "identifying-member PhysicalResourceId", aChild, dropping("ListStackResources", "PhysicalResourceId")},
		{"an unknown member in every result", "unknown-member Colour", anUpdate, editing("", `</(Describe|List)\w+Result>`, `<Colour>red</Colour>$0`)},
		{"an unknown member in an event", "unknown-member Sequence", anUpdate, editing("DescribeStackEvents", `</EventId>`, `$0<Sequence>1</Sequence>`)},
		{"an unknown member in an error", "unknown-member Hint", aRefusedName, editing("", `</Code>`, `$0<Hint>none</Hint>`)},
		{"a member in another case", "unknown-member creationTime", anUpdate, editing("DescribeStacks", `CreationTime>`, `creationTime>`)},
		{"a list of items", "unknown-member item", accountLimits, editing("DescribeAccountLimits", `member>`, `item>`)},
		{"a boolean with a capital", "value-type boolean", anUpdate, editing("DescribeStacks", `>false<`, `>False<`)},
		{"a time with no zone", "value-type time", anUpdate, editing("DescribeStackEvents", `Z</Timestamp>`, `</Timestamp>`)},
		{"an unknown drift status", "enum-value StackDriftStatus", anUpdate, editing("DescribeStacks", `NOT_CHECKED`, `UNCHECKED`)},
		{"an unknown status in an event", "enum-value ResourceStatus", anUpdate, editing("DescribeStackEvents", `>DELETE_IN_PROGRESS<`, `>DELETING<`)},
		{"an unknown kind of operation", "enum-value OperationType", anUpdate, editing("DescribeStacks", `>DELETE_STACK<`, `>DELETE<`)},

		{"every export twice, with a wrong value", "repeated-key Exports", anExport, inList("ListExports", "Exports", func(exports []string) []string {
			return append(exports, strings.ReplaceAll(strings.Join(exports, ""), "<Value>", "<Value>wrong"))
		})},
		{"every output twice", "repeated-key Outputs", anUpdate, inList("DescribeStacks", "Outputs", twice)},
		{"every parameter twice", "repeated-key Parameters", anUpdate, inList("DescribeStacks", "Parameters", twice)},
		{"every tag twice", "repeated-key Tags", anUpdate, inList("DescribeStacks", "Tags", twice)},
		{"every resource twice", "repeated-key StackResourceSummaries", aChild, inList("ListStackResources", "StackResourceSummaries", twice)},
		{"every importer twice", "repeated-key Imports", aNestedImport, inList("ListImports", "Imports", twice)},
		{"every export again on a second page", "repeated-key Exports", anExport, pagedTwice("ListExports")},
		{"every stack again on a second page", "repeated-key StackSummaries", aListedDeletion, pagedTwice("ListStacks")},
		{"a member twice", "repeated-key StackStatus", anUpdate, editing("DescribeStacks", `<StackStatus>\w+</StackStatus>`, `$0$0`)},
	}
}

func identityAlterations() []alteration {
	otherID := func(action, member string) tampering {
		return editing(action, `(<`+member+`>[^<]*-)[0-9a-f]{12}<`, `${1}000000000000<`)
	}
	return []alteration{
		{"a described stack with another id", "stack-id", anUpdate, otherID("DescribeStacks", "StackId")},
		{"a deleted stack that is listed with another id", "stack-id", aListedDeletion, otherID("ListStacks", "StackId")},
		{"events with another stack id", "stack-id", anUpdate, otherID("DescribeStackEvents", "StackId")},
		{"an update that gives another id", "stack-id", anUpdate, otherID("UpdateStack", "StackId")},
		{"an export with another stack id", "stack-id", anExport, otherID("ListExports", "ExportingStackId")},
		{"a child with another parent", "stack-id", aChild, otherID("DescribeStacks", "ParentId")},
		{"a stack that is its own root", "stack-id", anUpdate, editing("DescribeStacks", `<StackId>([^<]*-[0-9a-z]+/[^<]*)</StackId>`, `$0<ParentId>$1</ParentId><RootId>$1</RootId>`)},
		{"events under another name", "stack-id", anUpdate, editing("DescribeStackEvents", `</StackName>`, `-2$0`)},
		{"a stack under another name", "stack-id", deletedResources, editing("DescribeStackResources", `</StackName>`, `-2$0`)},
		{"a described change set with another id", "change-set-id", aMissingChangeSet, otherID("DescribeChangeSet", "ChangeSetId")},
		{"a listed change set with another id", "change-set-id", listedChangeSets, otherID("ListChangeSets", "ChangeSetId")},
		{"a stack that names another change set", "change-set-id", twoChangeSets, otherID("DescribeStacks", "ChangeSetId")},
		{"a create that gives another OperationId", "operation-id", anUpdate, otherID("CreateStack", "OperationId")},
		{"an update that gives another OperationId", "operation-id", anUpdate, otherID("UpdateStack", "OperationId")},
		{"a stack with another OperationId", "operation-id", anUpdate, otherID("DescribeStacks", "OperationId")},
		{"events with another OperationId", "operation-id", anUpdate, otherID("DescribeStackEvents", "OperationId")},
		{"events with no OperationId", "operation-id", anUpdate, dropping("DescribeStackEvents", "OperationId")},
		{"one OperationId for all", "operation-id", anUpdate, editing("", `<OperationId>[^<]*`, `<OperationId>1`)},
		{"stacks in another account", "arn", anUpdate, disguising("cloudformation:us-east-1:123456789012:", "cloudformation:us-east-1:000000000000:")},
		{"stacks in another region", "arn", anUpdate, disguising("cloudformation:us-east-1:", "cloudformation:eu-west-1:")},
		{"topics in another account", "arn", aTaggedTopic, disguising("sns:us-east-1:123456789012:", "sns:us-east-1:000000000000:")},
		{"a filter that is ignored", "asked-for", aListedDeletion, asking("ListStacks", `&StackStatusFilter[^&]*`, ``)},
		{"another resource than was asked for", "asked-for", aLeak, editing("DescribeStackResource", `</LogicalResourceId>`, `2$0`)},
		{"someone else's stack beside ours", "asked-for", anUpdate, editing("DescribeStacks", `</Stacks>`, `<member><StackName>other</StackName>`+
			`<StackId>arn:aws:cloudformation:us-east-1:123456789012:stack/other/1</StackId><StackStatus>CREATE_COMPLETE</StackStatus>`+
			`<CreationTime>2020-01-01T00:00:00Z</CreationTime></member>$0`)},
	}
}

func eventAlterations() []alteration {
	var reads atomic.Int32
	return []alteration{
		{"a stack from long ago", "time-is-near", anUpdate, editing("DescribeStacks", `<CreationTime>\d{4}`, `<CreationTime>2001`)},
		{"a change set from yesterday", "time-is-near", aMissingChangeSet, shifting("DescribeChangeSet", "CreationTime", -24*time.Hour)},
		{"events in the future", "time-is-near", anUpdate, editing("DescribeStackEvents", `<Timestamp>2`, `<Timestamp>3`)},
		{"a resource from 1970", "time-is-near", aChild, editing("ListStackResources", `<LastUpdatedTimestamp>[^<]*`, `<LastUpdatedTimestamp>1970-01-01T00:00:00Z`)},
		{"a creation time that moves", "time-in-order", anUpdate, rewriting("DescribeStacks", func(reply string) string {
			return regexp.MustCompile(`\.\d{3}Z</CreationTime>`).ReplaceAllString(reply, fmt.Sprintf(".%03dZ</CreationTime>", reads.Add(1)))
		})},
		{"events from before their stack", "time-in-order", anUpdate, shifting("DescribeStackEvents", "Timestamp", -10*time.Minute)},
		{"a resource from before its stack", "time-in-order", aChild, shifting("ListStackResources", "LastUpdatedTimestamp", -10*time.Minute)},
		{"events oldest first", "event-order", anUpdate, inEvents(func(events []string) []string { slices.Reverse(events); return events })},
		{"one id for all events", "event-id", anUpdate, editing("DescribeStackEvents", `<EventId>[^<]*`, `<EventId>1`)},
		{"the newest event twice", "event-id", anUpdate, inEvents(func(events []string) []string { return append(events[:1:1], events...) })},
		{"fresh event ids at each read", "events-stay", aRolledBackChild, counting(`</EventId>`)},
		{"a reason that changes", "events-stay", aRolledBackChild, counting(`</ResourceStatusReason>`)},
		{"a stack that is never in progress", "status-transition", anUpdate, withoutEvents(`<ResourceStatus>CREATE_IN_PROGRESS<`, ownEvent)},
		{"an update with no clean-up", "status-transition", anUpdate, withoutEvents(`UPDATE_COMPLETE_CLEANUP_IN_PROGRESS`)},
		{"a resource that is made with no start", "status-transition", anUpdate, withoutEvents(`<ResourceStatus>CREATE_IN_PROGRESS<`, `AWS::SSM::Parameter<`)},
		{"a resource that is deleted with no start", "status-transition", anUpdate, withoutEvents(`<ResourceStatus>DELETE_IN_PROGRESS<`, `AWS::SSM::Parameter<`)},
		{"a resource that is deleted twice", "status-transition", anUpdate, inEvents(func(events []string) []string {
			i := slices.IndexFunc(events, func(e string) bool {
				return strings.Contains(e, `>DELETE_COMPLETE<`) && strings.Contains(e, `AWS::SSM::Parameter<`)
			})
			if i < 0 {
				return events
			}
			return slices.Insert(events, i, strings.Replace(events[i], `</EventId>`, `-again</EventId>`, 1))
		})},
		{"an export with another value", "status-agreement", anExport, editing("ListExports", `<Value>`, `${0}x`)},
		{"a resource whose delete never ends", "settled-stack", anUpdate, withoutEvents(`<ResourceStatus>DELETE_COMPLETE<`, `AWS::SSM::Parameter<`)},
		{"a listed resource still in progress", "settled-stack", aChild, editing("ListStackResources", `_COMPLETE<`, `_IN_PROGRESS<`)},
		{"no event for the end of a delete", "status-agreement", anUpdate, withoutEvents(`<ResourceStatus>DELETE_COMPLETE<`, ownEvent)},
		{"a stack with another status", "status-agreement", anUpdate, editing("DescribeStacks", `>DELETE_COMPLETE<`, `>DELETE_FAILED<`)},
		{"a resource with another status", "status-agreement", aLeak, editing("DescribeStackResource", `>CREATE_COMPLETE<`, `>UPDATE_COMPLETE<`)},
		{"a resource with another type", "status-agreement", aMissingChangeSet, editing("ListStackResources", `<ResourceType>AWS::`, `${0}Other`)},
		{"a resource with another physical id", "status-agreement", aMissingChangeSet, editing("ListStackResources", `</PhysicalResourceId>`, `2$0`)},
		{"a resource that changes its type", "status-agreement", anUpdate, inEventsWith(`>DELETE_IN_PROGRESS<`, `AWS::SSM::Parameter<`, `AWS::SQS::Queue<`)},
		{"a stack's own events with another type", "status-agreement", anUpdate, inEventsWith(ownEvent, `AWS::CloudFormation::Stack<`, `AWS::SNS::Topic<`)},
		{"no resources listed", "status-agreement", aChild, inList("ListStackResources", "StackResourceSummaries", func([]string) []string { return nil })},
	}
}

const ownEvent = `<LogicalResourceId>parity-`

func editing(action, expression, replacement string) tampering {
	compiled := regexp.MustCompile(expression)
	return rewriting(action, func(reply string) string { return compiled.ReplaceAllString(reply, replacement) })
}

// counting puts the number of the reply before a closing tag in the events.
func counting(tag string) tampering {
	var reads atomic.Int32
	return rewriting("DescribeStackEvents", func(reply string) string { return strings.ReplaceAll(reply, tag, fmt.Sprint(reads.Add(1))+tag) })
}

// shifting moves the times in the members that an expression names.
func shifting(action, member string, by time.Duration) tampering {
	times := regexp.MustCompile(`<` + member + `>[^<]*`)
	return rewriting(action, func(reply string) string {
		return times.ReplaceAllStringFunc(reply, func(found string) string {
			tag, text, _ := strings.Cut(found, ">")
			at, _ := time.Parse(time.RFC3339Nano, text)
			return tag + ">" + at.Add(by).Format(time.RFC3339Nano)
		})
	})
}

// pagedTwice gives a listing a second page that is the same as its first.
func pagedTwice(action string) tampering {
	return func(next http.Handler) http.Handler {
		first := editing(action, `</`+action+`Result>`, `<NextToken>again</NextToken>$0`)(next)
		second := asking(action, `&NextToken=again`, ``)(next)
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			map[bool]http.Handler{false: first, true: second}[strings.Contains(bodyOf(r), "NextToken=again")].ServeHTTP(w, r)
		})
	}
}

// asking changes the requests of one action.
func asking(action, expression, replacement string) tampering {
	compiled := regexp.MustCompile(expression)
	return func(next http.Handler) http.Handler {
		return instead(action, func(w http.ResponseWriter, r *http.Request) {
			setBody(r, compiled.ReplaceAllString(bodyOf(r), replacement))
			next.ServeHTTP(w, r)
		})(next)
	}
}

// disguising shows a part of ARNs as another text, and takes it back as that.
func disguising(actual, shown string) tampering {
	escaped := strings.NewReplacer(":", "%3A").Replace
	return func(next http.Handler) http.Handler {
		return asking("", escaped(shown), escaped(actual))(replacing("", actual, shown)(next))
	}
}

func restating(action string, status, other int) tampering {
	return func(next http.Handler) http.Handler {
		return instead(action, func(w http.ResponseWriter, r *http.Request) {
			reply := httptest.NewRecorder()
			next.ServeHTTP(reply, r)
			maps.Copy(w.Header(), reply.Header())
			if reply.Code == status && strings.Contains(reply.Body.String(), "cloudformation.amazonaws.com") {
				reply.Code = other
			}
			answering(reply.Code, reply.Body.String())(w, r)
		})(next)
	}
}

// inList changes the members of a list that holds no other.
func inList(action, list string, change func(members []string) []string) tampering {
	whole := regexp.MustCompile(`(?s)<` + list + `><member>.*?</` + list + `>`)
	return rewriting(action, func(reply string) string {
		return whole.ReplaceAllStringFunc(reply, func(found string) string {
			members := strings.SplitAfter(found[len(list)+2:len(found)-len(list)-3], "</member>")
			return "<" + list + ">" + strings.Join(change(members[:len(members)-1]), "") + "</" + list + ">"
		})
	})
}

func twice(members []string) []string { return slices.Concat(members, members) }

func inEvents(change func([]string) []string) tampering {
	return inList("DescribeStackEvents", "StackEvents", change)
}

// inEventsWith replaces a text in the events that hold another.
func inEventsWith(held, old, replacement string) tampering {
	return inEvents(func(events []string) []string {
		for i, event := range events {
			if strings.Contains(event, held) {
				events[i] = strings.Replace(event, old, replacement, 1)
			}
		}
		return events
	})
}

// withoutEvents drops the events that hold all of these texts.
func withoutEvents(texts ...string) tampering {
	return inEvents(func(events []string) []string {
		return slices.DeleteFunc(events, func(event string) bool {
			return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(event, text) })
		})
	})
}
