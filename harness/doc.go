// Package harness runs one scenario, unchanged, on AWS and on any emulator.
//
// A [Scenario] is a Ginkgo spec whose body tells a story through a [Run]:
//
//	var _ = Describe("queues", Area("sqs"), func() {
//		Scenario("a new queue hides a message for 30 seconds", func(s *Run) {
//			url := s.Call(&sqs.CreateQueueInput{QueueName: new(s.Name("queue"))}).At("QueueUrl").String()
//			queue := s.Call(&sqs.GetQueueAttributesInput{QueueUrl: &url, AttributeNames: all})
//
//			s.Expect(defaultTimeout, queue).To(Have{"Attributes.VisibilityTimeout": "30"})
//			s.Snapshot("attributes", queue)
//		})
//	})
//
// There are two kinds of expectation. [Run.Expect] asserts a [Fact] about AWS,
// which carries its source. [Run.Snapshot] keeps a reply: "record" stores it,
// with ids and times turned into placeholders, and "run" checks against it.
// Neither stops the scenario when it fails.
//
// [Main] gives a program parity's commands, for the scenarios that it imports,
// and [Test] runs the same scenarios under "go test" and "ginkgo".
// Package fixtures adds CloudFormation stacks and templates.
package harness
