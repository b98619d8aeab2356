package refusals

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
)

var _ = Describe("a resource whose fault is in a document or another resource", Area("refusals"), Label("failure"), func() {
	const mayNotPublish = "does not have permissions to call Publish on SNS"
	publishingTo := func(topic string) Resource {
		return role("lambda").Prop("Policies", []Map{
			{"PolicyName": "publish", "PolicyDocument": sample.Policy(Map{"Effect": "Allow", "Action": "sns:Publish", "Resource": Ref(topic)})},
		})
	}
	withDeadLetters := func(badRole Resource) Resources {
		good := function().Prop("DeadLetterConfig", Map{"TargetArn": Ref("Letters")})
		return Resources{
			"Letters": Topic(), "Elsewhere": Topic(), "Role": publishingTo("Letters"), "Other": badRole,
			"Good": good, "Bad": good.Prop("Role", GetAtt("Other", "Arn")),
		}
	}

	for _, c := range []struct {
		gap string
		refusal
	}{
		{"a role's permissions are judged only by action", refusal{
			"a function's role must be allowed the very topic of its dead letters", facts.RoleMustReachDeadLetters, mayNotPublish, func(*Run) Resources {
				return withDeadLetters(publishingTo("Elsewhere"))
			},
		}},
		{"nearly any policy that AWS manages is taken to allow what a function needs", refusal{
			"a managed policy for another service does not let a function publish dead letters", facts.RoleMustReachDeadLetters, mayNotPublish, func(*Run) Resources {
				return withDeadLetters(role("lambda").Prop("ManagedPolicyArns", []Map{Fn("Sub", "arn:${AWS::Partition}:iam::aws:policy/AmazonS3ReadOnlyAccess")}))
			},
		}},
		{"a state machine's expressions are not checked", refusal{
			"a state's OutputPath must be a JSONPath", facts.StatePathsAreParsed, "Value must be a valid JSONPath", func(s *Run) Resources {
				machine := func(path string) Resource {
					return Type("AWS::StepFunctions::StateMachine").Prop("StateMachineName", s.Name("machine")).Prop("RoleArn", GetAtt("Role", "Arn")).
						Prop("Definition", Map{"StartAt": "Only", "States": Map{"Only": Map{"Type": "Pass", "OutputPath": path, "End": true}}})
				}
				return Resources{"Role": role("states"), "Good": machine("$.result"), "Bad": machine("result")}
			},
		}},
		{"an OpenAPI body is not read", refusal{
			"a REST API's body must be OpenAPI", facts.APIBodyIsParsed, "", func(s *Run) Resources {
				api := func(body Map) Resource {
					return Type("AWS::ApiGateway::RestApi").Prop("Name", s.Name("api")).Prop("Body", body)
				}
				paths := Map{"/": Map{"get": Map{"responses": Map{"200": Map{"description": "Done"}}}}}
				return Resources{"Good": api(Map{"swagger": "2.0", "info": Map{"title": "Parity", "version": "1"}, "paths": paths}), "Bad": api(Map{"colour": "red"})}
			},
		}},
		{"nothing checks what a resource that has only a shape refers to", refusal{
			"an event bus policy's bus must exist", facts.BusPolicyNeedsItsBus, "", func(s *Run) Resources {
				bus := func() Resource { return Type("AWS::Events::EventBus").Prop("Name", s.Name("bus")) }
				grant := Type("AWS::Events::EventBusPolicy").Prop("StatementId", "own").Prop("Action", "events:PutEvents").Prop("Principal", Ref("AWS::AccountId"))
				return Resources{"Bus": bus(), "Good": grant.Prop("EventBusName", Ref("Bus")), "Bad": grant.Prop("EventBusName", deleted(s, bus()))}
			},
		}},
	} {
		Scenario(c.what, NeedsFixing("embedded", c.gap), func(s *Run) { c.play(s) })
	}
})
