package custom

import (
	"maps"

	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
)

// patience is the ServiceTimeout, in seconds. It is long enough for the slowest poll on AWS, and
// bounds the wait for a request that a stopped scenario has taken and not answered.
const patience = 90

// handler is a topic with a queue behind it. They are made without a stack, which takes AWS minutes.
type handler struct {
	run          *Run
	token, queue string
}

func newHandler(s *Run) *handler {
	h := &handler{run: s}
	h.token = s.Call(&sns.CreateTopicInput{Name: new(s.Name("handler"))}).At("TopicArn").Required()
	name := s.Name("inbox")
	queueARN := sample.ARN(s, "sqs", name)
	policy := sample.Policy(Map{
		"Effect": "Allow", "Principal": Map{"Service": "sns.amazonaws.com"}, "Action": "sqs:SendMessage", "Resource": queueARN,
		"Condition": Map{"ArnEquals": Map{"aws:SourceArn": h.token}},
	})
	h.queue = s.Call(&sqs.CreateQueueInput{
		QueueName: &name, Attributes: map[string]string{"Policy": JSON(policy)},
	}).At("QueueUrl").Required()
	s.Call(&sns.SubscribeInput{TopicArn: &h.token, Protocol: new("sqs"), Endpoint: &queueARN})
	return h
}

// thing declares a custom resource of this handler's, with one property of its own.
func (h *handler) thing(size any) Resource {
	return Type("Custom::Thing").Prop("ServiceToken", h.token).Prop("ServiceTimeout", patience).Prop("Size", size)
}

// only is a template with nothing but that resource, as Thing.
func (h *handler) only(size any) Resources { return Resources{"Thing": h.thing(size)} }

// deployed creates a stack, and answers its one Create with the id "first" and the Colour "red".
func (h *handler) deployed(template Template) *Stack {
	stack := Create(h.run, template, NoWait())
	h.next(stack, "Create", facts.CustomRequestIsPublished).succeed("first", Map{"Colour": "red"})
	stack.Await("CREATE_COMPLETE", facts.CustomResponseGivesValues)
	return stack
}

// request is a request that waits for its response.
type request struct {
	Value
	// notification is the envelope that the topic put it in.
	notification Value
	run          *Run
}

// next waits for a request. It stops the scenario if that is of another type, or if the stack settles with none.
func (h *handler) next(stack *Stack, requestType string, fact Fact) request {
	var message Value
	h.run.Await("request", requestType, func() Sighting {
		described := stack.Describe()
		message = h.run.Call(&sqs.ReceiveMessageInput{QueueUrl: &h.queue, MaxNumberOfMessages: 1, WaitTimeSeconds: 2}).At("Messages.0")
		return Sighting{
			Status: message.At("Body.@fromstr.Message.@fromstr.RequestType"),
			Reason: "the stack is " + described.At("StackStatus").String(),
			Final:  message.Exists() || described.At("StackStatus").Settled(),
		}
	}, fact)
	h.run.Call(&sqs.DeleteMessageInput{QueueUrl: &h.queue, ReceiptHandle: new(message.At("ReceiptHandle").Required())})
	notification := message.At("Body.@fromstr")
	return request{notification.At("Message.@fromstr"), notification, h.run}
}

// response is a valid response of SUCCESS, with some members changed. A nil one is left out.
func (r request) response(physicalID string, changes Map) Map {
	response := Map{"Status": "SUCCESS", "PhysicalResourceId": physicalID}
	for _, member := range []string{"StackId", "RequestId", "LogicalResourceId"} {
		response[member] = r.At(member).Required()
	}
	maps.Copy(response, changes)
	maps.DeleteFunc(response, func(_ string, value any) bool { return value == nil })
	return response
}

func (r request) respond(response any, fact ...Fact) {
	r.run.Respond(r.At("ResponseURL").Required(), response, fact...)
}

func (r request) succeed(physicalID string, data Map) {
	r.respond(r.response(physicalID, Map{"Data": data}))
}

// accept succeeds with the id that the request names.
func (r request) accept() { r.respond(r.response(r.At("PhysicalResourceId").Required(), nil)) }

func (r request) fail(physicalID, reason string) {
	r.respond(r.response(physicalID, Map{"Status": "FAILED", "Reason": reason}))
}

// snapshot keeps the request, without what is new each time.
func (r request) snapshot() {
	r.run.Snapshot("request", r, Mask("$.ResponseURL", ""), Mask("$.RequestId", ""), Mask("$.StackId", ""))
}

// snapshotEvents keeps the events of the latest operation, without the ids of requests in their reasons.
func snapshotEvents(s *Run, stack *Stack) {
	s.Snapshot("events", stack.Events().Latest(), MaskText(`(?:RequestId: |requestId \[|\|Thing\|)([\w-]+)`, ""))
}

// failedWith is the reason of a resource whose handler has reported a failure.
func failedWith(reason string) string {
	return "Received response status [FAILED] from custom resource. Message returned: " + reason + " (RequestId: <any>)"
}

// about matches a request by its resource and the Size in its properties.
func about(physicalID, size string) Have {
	return Have{"PhysicalResourceId": physicalID, "ResourceProperties.Size": size}
}

// resizing matches an Update of the resource that deployed made.
func resizing(from, to string) Have {
	return Have{"PhysicalResourceId": "first", "OldResourceProperties.Size": from, "ResourceProperties.Size": to}
}

// outputting is a template with one output, Result.
func outputting(resources Resources, value any) Sections {
	return Sections{"Resources": resources, "Outputs": Map{"Result": Map{"Value": value}}}
}
