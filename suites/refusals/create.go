package refusals

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
)

// refusal is a template whose resource Bad fails, once its twin Good has been created.
type refusal struct {
	what string
	fact Fact
	// words are part of AWS's reason, where a source quotes it.
	words     string
	resources func(s *Run) Resources
}

func (r refusal) declare() {
	Scenario(r.what, func(s *Run) { s.Snapshot("events", r.play(s).Events().OfStack()) })
}

func (r refusal) play(s *Run) *Stack {
	resources := r.resources(s)
	resources["Bad"] = resources["Bad"].After("Good")

	stack := Create(s, resources, withIAM, EndsIn("ROLLBACK_COMPLETE", r.fact))

	s.Expect(r.fact, stack.Events()).To(Including(Event("Good", "CREATE_COMPLETE"), failure("Bad", "CREATE_FAILED", r.words)))
	return stack
}

var _ = Describe("a resource that breaks a rule of its service", Area("refusals"), Label("failure"), func() {
	Scenario("a role's session cannot be longer than IAM allows", func(s *Run) {
		lasting := func(seconds int) Resources {
			return Resources{"Role": role("lambda").Prop("MaxSessionDuration", seconds)}
		}
		Create(s, lasting(43200), withIAM, EndsIn("CREATE_COMPLETE", facts.RoleSessionLimit))

		stack := Create(s, lasting(43201), withIAM, EndsIn("ROLLBACK_COMPLETE", facts.RoleSessionLimit))

		s.Expect(facts.ServiceLimitsFailResource, stack.Events()).To(Including(Event("Role", "CREATE_FAILED")))
		s.Snapshot("events", stack.Events().OfStack())
	})

	for _, r := range []refusal{
		{"a role's name where its ARN belongs fails the function", facts.LatePatternFailsResource, "#/Role: ", func(*Run) Resources {
			return Resources{"Role": role("lambda"), "Good": function(), "Bad": function().Prop("Role", Ref("Role"))}
		}},
		{"a function cannot have a retired runtime", facts.OldRuntimesAreRefused, "The runtime parameter of nodejs6.10 is no longer supported", func(*Run) Resources {
			return Resources{"Role": role("lambda"), "Good": function(), "Bad": function().Prop("Runtime", "nodejs6.10")}
		}},
		{"a bucket's policy cannot list objects as if they were buckets", facts.BucketActionsNeedTheirResource, "Action does not apply to any resource(s) in statement", func(*Run) Resources {
			denial := func(bucket, action string) Resource {
				return Type("AWS::S3::BucketPolicy").Prop("Bucket", Ref(bucket)).
					Prop("PolicyDocument", sample.Policy(Map{"Effect": "Deny", "Principal": "*", "Action": action, "Resource": Fn("Sub", "${"+bucket+".Arn}/*")}))
			}
			return Resources{"First": Bucket(), "Second": Bucket(), "Good": denial("First", "s3:GetObject"), "Bad": denial("Second", "s3:ListBucket")}
		}},
		{"a table cannot define an attribute that no key uses", facts.TableAttributesMustBeKeys, "AttributeDefinitions", func(*Run) Resources {
			return Resources{"Good": table(false), "Bad": table(false, "colour")}
		}},
		{"a rule's cron expression needs six fields", facts.CronHasSixFields, "Parameter ScheduleExpression is not valid.", func(*Run) Resources {
			rule := Type("AWS::Events::Rule").Prop("State", "DISABLED")
			return Resources{"Good": rule.Prop("ScheduleExpression", "cron(0 12 * * ? *)"), "Bad": rule.Prop("ScheduleExpression", "cron(0 12 * * ?)")}
		}},
		{"a state machine must start at one of its states", facts.TransitionsNeedTargets, "MISSING_TRANSITION_TARGET: Missing 'Next' target: Absent at /StartAt", func(s *Run) Resources {
			machine := func(start string) Resource {
				return Type("AWS::StepFunctions::StateMachine").Prop("StateMachineName", s.Name(start)).Prop("RoleArn", GetAtt("Role", "Arn")).
					Prop("Definition", Map{"StartAt": start, "States": Map{"Done": Map{"Type": "Succeed"}}})
			}
			return Resources{"Role": role("states"), "Good": machine("Done"), "Bad": machine("Absent")}
		}},
		{"a Fargate task must have one of the listed sizes", facts.FargateSizesAreFixed, "No Fargate configuration exists for given values", func(s *Run) Resources {
			task := Type("AWS::ECS::TaskDefinition").Prop("Family", s.Name("task")).Prop("RequiresCompatibilities", []string{"FARGATE"}).
				Prop("NetworkMode", "awsvpc").Prop("Memory", "512").Prop("ContainerDefinitions", []Map{{"Name": "web", "Image": "nginx"}})
			return Resources{"Good": task.Prop("Cpu", "256"), "Bad": task.Prop("Cpu", "512")}
		}},
	} {
		r.declare()
	}
})

var _ = Describe("a resource that refers to something it cannot use", Area("refusals"), Label("failure"), func() {
	const unassumable = "The role defined for the function cannot be assumed by Lambda."
	missingRole := func(s *Run) Map {
		return Fn("Sub", "arn:${AWS::Partition}:iam::${AWS::AccountId}:role/"+deleted(s, role("lambda")))
	}

	for _, r := range []refusal{
		{"a function's role must exist", facts.RoleMustTrustLambda, unassumable, func(s *Run) Resources {
			return Resources{"Role": role("lambda"), "Good": function(), "Bad": function().Prop("Role", missingRole(s))}
		}},
		{"a function's role must trust Lambda", facts.RoleMustTrustLambda, unassumable, func(*Run) Resources {
			return Resources{"Role": role("lambda"), "Other": role("states"), "Good": function(), "Bad": function().Prop("Role", GetAtt("Other", "Arn"))}
		}},
		{"a function's code must be in S3", facts.CodeMustExist, "S3 Error Code: NoSuchBucket.", func(s *Run) Resources {
			return Resources{"Role": role("lambda"), "Good": function(), "Bad": function().Prop("Code", Map{"S3Bucket": deleted(s, Bucket()), "S3Key": "code.zip"})}
		}},
		{"a managed policy must be named with its path", facts.ManagedPolicyMustExist, "does not exist or is not attachable.", func(*Run) Resources {
			holding := func(path string) Resource {
				return role("lambda").Prop("ManagedPolicyArns", []Map{Fn("Sub", "arn:${AWS::Partition}:iam::aws:policy"+path+"AWSLambdaBasicExecutionRole")})
			}
			return Resources{"Good": holding("/service-role/"), "Bad": holding("/")}
		}},
		{"a role cannot trust a role that does not exist", facts.PrincipalsMustResolve, "Invalid principal in policy", func(s *Run) Resources {
			return Resources{"Good": sample.VersionedRole(Map{"AWS": Ref("AWS::AccountId")}), "Bad": sample.VersionedRole(Map{"AWS": missingRole(s)})}
		}},
		{"a bucket can notify only a topic that lets it", facts.NotificationsAreTested, "Unable to validate the following destination configurations", func(*Run) Resources {
			notifying := func(topic string) Resource {
				return Bucket().Prop("NotificationConfiguration", Map{"TopicConfigurations": []Map{{"Event": "s3:ObjectCreated:*", "Topic": Ref(topic)}}})
			}
			opening := Type("AWS::SNS::TopicPolicy").Prop("Topics", []Map{Ref("Open")}).
				Prop("PolicyDocument", sample.Policy(Map{"Effect": "Allow", "Principal": Map{"Service": "s3.amazonaws.com"}, "Action": "sns:Publish", "Resource": Ref("Open")}))
			return Resources{"Open": Topic(), "Closed": Topic(), "Opening": opening, "Good": notifying("Open").After("Opening"), "Bad": notifying("Closed")}
		}},
		{"a log stream's group must exist", facts.StreamNeedsItsGroup, "", func(s *Run) Resources {
			group, stream := Type("AWS::Logs::LogGroup"), Type("AWS::Logs::LogStream")
			return Resources{"Group": group, "Good": stream.Prop("LogGroupName", Ref("Group")), "Bad": stream.Prop("LogGroupName", deleted(s, group))}
		}},
	} {
		r.declare()
	}
})
