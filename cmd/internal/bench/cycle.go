package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
)

func (b *bench) stackCycle() error {
	return b.compare("Create, update and delete 20 resources, ms", b.servers, 9, func(s *subject) (float64, error) {
		return withServer(s, func(server *server) (_ float64, err error) {
			times := make([]float64, 51)
			for i := range times {
				if times[i], err = timed(func() error { return server.cycle(fmt.Sprint("bench-", i)) }); err != nil {
					return 0, err
				}
			}
			return median(times), nil
		})
	})
}

// cycle takes a stack through its life, and checks the status after each call.
func (s *server) cycle(name string) error {
	ctx := context.Background()
	created, err := s.client.CreateStack(ctx, &cloudformation.CreateStackInput{StackName: &name, TemplateBody: template(name, 1)})
	if err != nil {
		return err
	}
	reached := func(want types.StackStatus, err error) error {
		if err != nil {
			return err
		}
		out, err := s.client.DescribeStacks(ctx, &cloudformation.DescribeStacksInput{StackName: created.StackId})
		if err == nil && out.Stacks[0].StackStatus != want {
			err = fmt.Errorf("the stack is %s, not %s", out.Stacks[0].StackStatus, want)
		}
		return err
	}
	if err := reached(types.StackStatusCreateComplete, nil); err != nil {
		return err
	}
	_, err = s.client.UpdateStack(ctx, &cloudformation.UpdateStackInput{StackName: &name, TemplateBody: template(name, 2)})
	if err := reached(types.StackStatusUpdateComplete, err); err != nil {
		return err
	}
	_, err = s.client.DeleteStack(ctx, &cloudformation.DeleteStackInput{StackName: &name})
	return reached(types.StackStatusDeleteComplete, err)
}

// template has ten queues, and a parameter that refers to each. A new version changes all twenty.
func template(name string, version int) *string {
	var body strings.Builder
	body.WriteString("Resources:\n")
	for i := range 10 {
		fmt.Fprintf(&body, `  Queue%[2]d:
    Type: AWS::SQS::Queue
    Properties: {QueueName: %[1]s-%[2]d, DelaySeconds: %[3]d}
  Parameter%[2]d:
    Type: AWS::SSM::Parameter
    Properties: {Name: %[1]s-%[2]d, Type: String, Description: v%[3]d, Value: !GetAtt Queue%[2]d.Arn}
`, name, i, version)
	}
	return aws.String(body.String())
}
