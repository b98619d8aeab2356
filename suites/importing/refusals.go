package importing

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var _ = Describe("an import that is refused", Area("import"), Label("failure"), func() {
	const settings, others = "As part of the import operation, you cannot modify or add ", "You have modified resources [Own] in your template that are not being imported.<any>"
	with := func(logicalID string, resource Resource) func(site) Template {
		return func(at site) Template {
			template := at.template()
			if template[logicalID] = resource; resource == nil {
				delete(template, logicalID)
			}
			return template
		}
	}
	// The wording is a fact of its own where only the refusal is known for certain.
	for _, c := range []struct {
		what          string
		template      func(site) Template
		fact, wording Fact
		message       string
	}{
		{"of a resource with no DeletionPolicy", func(at site) Template { return at.declaring(at.value.Holding("kept")) },
			facts.ImportNeedsDeletionPolicy, facts.ImportNeedsDeletionPolicy, "The following resources to import [Value] must have DeletionPolicy attribute specified in the template."},
		{"that adds an output", func(at site) Template {
			return Sections{"Resources": at.template(), "Outputs": sample.Outputs(Map{"Name": Ref("Value")})}
		}, facts.ImportChangesNoSetting, facts.ImportChangesNoSetting, settings + "[Outputs]<any>"},
		{"that modifies another resource", with("Own", SSMParameter("changed")), facts.ImportChangesNothingElse, facts.ImportRefusalWording, others},
		{"that removes another resource", with("Own", nil), facts.ImportChangesNothingElse, facts.ImportRefusalWording, others},
		{"that creates another resource", with("Extra", SSMParameter("new")), facts.ImportChangesNothingElse, facts.ImportRefusalWording,
			"Resources [Extra] is missing from ResourceToImport list"},
	} {
		Scenario("an import "+c.what+" is refused", func(s *Run) {
			at := newSite(s)
			at.planImport(at.template())

			refusal := at.planImport(c.template(at), Refused(c.fact, Any)).Reply

			s.Expect(c.wording, refusal).To(Have{"Error.Message": c.message})
			s.Snapshot("refusal", refusal)
		})
	}

	listing := func(entries ...Map) Option { return With("ResourcesToImport", entries) }
	for _, c := range []struct {
		what    string
		option  func(site) Option
		fact    Fact
		message string
	}{
		{"that adds a tag", func(site) Option { return Tag("team", "blue") }, facts.ImportChangesNoTag, settings + "[Tags]<any>"},
		{"with IncludeNestedStacks", func(site) Option { return With("IncludeNestedStacks", true) }, facts.ImportNestsOnlyCompleteStacks,
			"IncludeNestedStacks is not supported for changeSet type: IMPORT."},
		{"by the wrong identifier", func(at site) Option { return listing(entry("Value", "AWS::SSM::Parameter", "Id", at.value.Name)) },
			facts.ImportNeedsPrimaryIdentifier, "Invalid resource identifier for resource type AWS::SSM::Parameter. Expected [Name]"},
		{"of nothing", func(site) Option { return With("ResourcesToImport", nil) }, facts.ImportListMustFit, Any},
		{"in a change set of type UPDATE", func(site) Option { return With("ChangeSetType", "UPDATE") }, facts.ImportListMustFit, Any},
		{"under a logical id that the template lacks", func(at site) Option { return listing(parameterAs("Value", at.value), parameterAs("Other", at.value)) },
			facts.ImportListMustFit, Any},
		{"under a logical id that the stack has", func(at site) Option { return listing(parameterAs("Value", at.value), parameterAs("Own", at.value)) },
			facts.ImportListMustFit, Any},
		{"as another type than the template's", func(at site) Option { return listing(entry("Value", "AWS::S3::Bucket", "BucketName", at.value.Name)) },
			facts.ImportListMustFit, Any},
	} {
		Scenario("an import "+c.what+" is refused", func(s *Run) {
			at := newSite(s)
			at.planImport(at.template())

			s.Snapshot("refusal", at.planImport(at.template(), c.option(at), Refused(c.fact, c.message)).Reply)
		})
	}

	Scenario("an import into a new stack with a role is refused and leaves no stack", func(s *Run) {
		holder := Create(s, Sections{
			"Resources": Resources{"Role": sample.VersionedRole(sample.Principal("cloudformation"))},
			"Outputs":   sample.Outputs(Map{"Arn": GetAtt("Role", "Arn")}),
		}, Capabilities("CAPABILITY_IAM"))
		value := witness.StandaloneParameter(s, "kept")

		refused := Plan(s, Resources{"Value": retained(value.Holding("kept"))}, append(importOf(parameterAs("Value", value)),
			With("RoleARN", holder.Outputs().At("Arn").Required()), Refused(facts.ImportChangesNoSetting, settings+"[RoleArn]<any>"))...)

		sample.ExpectNoStack(s, facts.ImportChangesNoSetting, refused.Stack.Name)
		s.Snapshot("refusal", refused.Reply)
	})

	Scenario("a type that cannot be imported is refused", func(s *Run) {
		const handleType = "AWS::CloudFormation::WaitConditionHandle"
		at := newSite(s)
		template := at.template()
		template["Idle"] = retained(Handle())

		refusal := at.Plan(template, append(importOf(parameterAs("Value", at.value), entry("Idle", handleType, "Id", s.Name("handle"))),
			Refused(facts.ImportNeedsSupportedType, Any+handleType+Any))...).Reply

		s.Expect(facts.ImportRefusalWording, refusal).To(Have{"Error.Message": "ResourceTypes [" + handleType + "] are not supported for Import"})
		s.Snapshot("refusal", refusal)
	})

	Scenario("a stack whose creation was rolled back cannot import", func(s *Run) {
		stack := Create(s, Resources{"Own": witness.NewParameter(s).Rejected()}, EndsIn("ROLLBACK_COMPLETE"))
		at := newSite(s)
		at.planImport(at.template())
		at.Stack = stack

		s.Snapshot("refusal", at.planImport(at.template(), Refused(facts.ImportStatusesAllow, "<any>ROLLBACK_COMPLETE<any>")).Reply)
	})

	Scenario("a resource that does not exist cannot be imported", func(s *Run) {
		at := newSite(s)
		at.value.Remove()

		s.Snapshot("reason", rejection(s, facts.ImportIsValidated, at.Stack, at.template(), parameterAs("Value", at.value)))
	})

	Scenario("a resource of another stack cannot be imported", func(s *Run) {
		at := site{Create(s, Resources{"Own": SSMParameter("own")}), witness.NewParameter(s)}
		owner := Create(s, Resources{"Held": at.value.Holding("kept")})

		reason := rejection(s, facts.ImportIsValidated, at.Stack, at.template(), parameterAs("Value", at.value))

		s.Expect(facts.ImportRefusalWording, reason).To(Be(at.value.Name + " already exists in stack " + owner.ID))
		s.Snapshot("reason", reason)
	})

	Scenario("one resource cannot be imported under two logical ids", func(s *Run) {
		at := newSite(s)
		template := at.template()
		template["Again"] = template["Value"]

		s.Snapshot("reason", rejection(s, facts.ImportListMustFit, at.Stack, template, parameterAs("Value", at.value), parameterAs("Again", at.value)))
	})

	Scenario("a resource to import must have its required properties", func(s *Run) {
		at := newSite(s)
		bare := retained(Type("AWS::SSM::Parameter").Prop("Name", at.value.Name))

		s.Snapshot("reason", rejection(s, facts.ImportIsValidated, at.Stack, at.declaring(bare), parameterAs("Value", at.value)))
	})
})
