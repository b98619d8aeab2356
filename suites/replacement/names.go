package replacement

import (
	"fmt"

	"github.com/aws/aws-sdk-go-v2/service/iam"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

const renameAdvice = "CloudFormation cannot update a stack when a custom-named resource requires replacing. Rename %s and update the stack again."

// role can be assumed by no one. A new Path replaces it.
func role(path string) Resource {
	statement := Map{"Effect": "Deny", "Principal": Map{"Service": "sns.amazonaws.com"}, "Action": "sts:AssumeRole"}
	return Type("AWS::IAM::Role").Prop("Path", path).Prop("AssumeRolePolicyDocument", sample.Policy(statement))
}

var _ = Describe("the name of a replaced resource", Area("replacement"), func() {
	blocked := EndsIn("UPDATE_ROLLBACK_COMPLETE", facts.CustomNameBlocksReplacement)
	named := Capabilities("CAPABILITY_NAMED_IAM")

	Scenario("a custom name blocks the replacement and the resource is untouched", Label("failure"), func(s *Run) {
		name := s.Name("role")
		stack := Create(s, Resources{"Role": role("/old/").Prop("RoleName", name)}, named)
		before := s.Call(&iam.GetRoleInput{RoleName: &name}).At("Role.RoleId")

		stack.Update(Resources{"Role": role("/new/").Prop("RoleName", name)}, named, blocked)

		events := stack.Events().Latest().Of("Role")
		s.Expect(facts.CustomNameBlocksReplacement, events).To(
			Including(Status("UPDATE_FAILED", fmt.Sprintf(renameAdvice, name))), Excluding(Status("DELETE_IN_PROGRESS")))
		s.Expect(facts.BlockedReplacementIsNotAnnounced, events).To(Sequence(Status("UPDATE_IN_PROGRESS", Absent), "UPDATE_FAILED", "UPDATE_COMPLETE"))
		s.Expect(facts.CustomNameBlocksReplacement, s.Call(&iam.GetRoleInput{RoleName: &name})).To(Have{"Role.RoleId": before, "Role.Path": "/old/"})
		s.Snapshot("events", events)
	})

	Scenario("a blocked replacement applies none of the resource's other changes", Label("failure"), func(s *Run) {
		topic := witness.NewTopic(s)
		stack := Create(s, Resources{"Topic": topic.Holding("old")})

		stack.Update(Resources{"Topic": topic.Holding("new").Prop("FifoTopic", true)}, blocked)

		s.Expect(facts.CustomNameBlocksReplacement, stack.Events().Of("Topic")).To(Including(Status("UPDATE_FAILED", fmt.Sprintf(renameAdvice, Any))))
		s.Expect(facts.CustomNameBlocksReplacement, topic.Read()).To(Be("old"))
		s.Snapshot("resource", stack.Resource("Topic"))
	})

	leavesRole := BrokenOnAWS("an account's first ECS cluster makes a service-linked role, which clean-up must leave behind")
	Scenario("the advice to rename joins a composite id with a bar", Label("failure"), leavesRole, func(s *Run) {
		cluster, name := s.Name("cluster"), s.Name("service")
		version := func(strategy string) Resources {
			return Resources{
				"Cluster": Type("AWS::ECS::Cluster").Prop("ClusterName", cluster),
				"Service": Type("AWS::ECS::Service").Prop("Cluster", Ref("Cluster")).Prop("ServiceName", name).
					Prop("DeploymentController", Map{"Type": "EXTERNAL"}).Prop("DesiredCount", 0).Prop("SchedulingStrategy", strategy),
			}
		}
		stack := Create(s, version("REPLICA"))

		stack.Update(version("DAEMON"), blocked)

		s.Expect(facts.CompositeIDInRenameAdvice, stack.Events().Of("Service")).To(
			Including(Status("UPDATE_FAILED", fmt.Sprintf(renameAdvice, cluster+"|"+name))))
		s.Snapshot("events", stack.Events().OfStack())
	})

	Scenario("renaming as advised lets the replacement through", Label("failure"), func(s *Run) {
		old, fresh := s.Name("role"), s.Name("role")
		stack := Create(s, Resources{"Role": role("/old/").Prop("RoleName", old)}, named)
		stack.Update(Resources{"Role": role("/new/").Prop("RoleName", old)}, named, blocked)

		stack.Update(Resources{"Role": role("/new/").Prop("RoleName", fresh)}, named, EndsIn("UPDATE_COMPLETE", facts.CustomNameBlocksReplacement))

		s.Expect(facts.DependantsFollowReplacement, s.Call(&iam.GetRoleInput{RoleName: &fresh})).To(Have{"Role.Path": "/new/"})
		s.Refused(facts.OldResourceGoesInCleanup, &iam.GetRoleInput{RoleName: &old}, "NoSuchEntity", Any)
		s.Snapshot("resource", stack.Resource("Role"))
	})

	Scenario("a resource with a generated name is replaced under another", func(s *Run) {
		stack := Create(s, Resources{"Role": role("/old/")}, named)
		old := stack.PhysicalID("Role")

		stack.Update(Resources{"Role": role("/new/")}, named)

		s.Expect(facts.DependantsFollowReplacement, s.Call(&iam.GetRoleInput{RoleName: new(stack.PhysicalID("Role"))})).To(Have{"Role.Path": "/new/"})
		s.Refused(facts.OldResourceGoesInCleanup, &iam.GetRoleInput{RoleName: &old}, "NoSuchEntity", Any)
		s.Snapshot("events", stack.Events().Latest().Of("Role"))
	})

	Scenario("dropping a custom name replaces the resource", func(s *Run) {
		old := witness.NewParameter(s)
		stack := Create(s, Resources{"Value": old.Holding("v")})

		stack.Update(Resources{"Value": SSMParameter("v")})

		s.Expect(facts.DependantsFollowReplacement, stack.Resource("Value").At("PhysicalResourceId")).NotTo(Be(old.Name))
		s.Expect(facts.OldResourceGoesInCleanup, old.Read()).To(Be(Absent))
		s.Snapshot("events", stack.Events().Latest().Of("Value"))
	})

	Scenario("a new logical id cannot take the name that the old one still holds", Label("failure"), func(s *Run) {
		value := witness.NewParameter(s)
		stack := Create(s, Resources{"Before": value.Holding("old")})

		stack.Update(Resources{"After": value.Holding("new")}, With("DisableValidation", true),
			EndsIn("UPDATE_ROLLBACK_COMPLETE", facts.FailedUpdateRollsBack))

		s.Expect(facts.NameOwnedByAnotherStack, stack.Events().Of("After")).To(Including(Status("CREATE_FAILED", "<any>already exists<any>")))
		s.Expect(facts.RollbackRestoresStack, value.Read()).To(Be("old"))
		s.Snapshot("resources", stack.Resources())
	})
})
