package registry

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
)

// noHandler marks the scenarios that register a resource type. Modules need no code, so theirs are not marked.
var noHandler = BrokenOnAWS("the package has a schema but no handler code, which AWS needs for a resource type")

// privateType is a name that nothing else has, and a package in S3 to register under it.
type privateType struct {
	run        *Run
	kind       types.RegistryType
	name, from string
}

func freshName(s *Run) string { return "Parity::Test::" + strings.ReplaceAll(s.Name("type"), "-", "") }

// newModule packages a module that holds one topic.
func newModule(s *Run) privateType {
	name := freshName(s) + "::MODULE"
	return privateType{s, types.RegistryTypeModule, name, UploadZip(s, moduleFiles(name))}
}

// moduleFiles has the files, and the schema, that the CloudFormation CLI's
// submit command packs for such a module.
func moduleFiles(name string) map[string]string {
	topic := Map{"type": "object", "properties": Map{
		"Type": Map{"type": "string", "const": "AWS::SNS::Topic"}, "Properties": Map{"type": "object"},
	}}
	resources := Map{"type": "object", "properties": Map{"Topic": topic}, "additionalProperties": false}
	return map[string]string{
		".rpdk-config":          JSON(Map{"artifact_type": "MODULE", "typeName": name, "settings": Map{}}),
		"schema.json":           JSON(Map{"typeName": name, "description": "A topic", "properties": Map{"Resources": resources}, "additionalProperties": true}),
		"fragments/sample.json": Text(Resources{"Topic": Topic()}),
	}
}

// newWidget packages a resource type whose Size is create-only and whose Colour
// is not. It has handlers to create, read and delete, and these.
func newWidget(s *Run, moreHandlers ...string) privateType {
	name, handlers := freshName(s), Map{}
	for _, handler := range append([]string{"create", "read", "delete"}, moreHandlers...) {
		handlers[handler] = Map{"permissions": []string{}}
	}
	return privateType{s, types.RegistryTypeResource, name, UploadZip(s, map[string]string{"schema.json": JSON(Map{
		"typeName": name, "description": "A widget", "additionalProperties": false, "handlers": handlers,
		"properties":           Map{"Id": Map{"type": "string"}, "Size": Map{"type": "integer"}, "Colour": Map{"type": "string"}},
		"primaryIdentifier":    []string{"/properties/Id"},
		"readOnlyProperties":   []string{"/properties/Id"},
		"createOnlyProperties": []string{"/properties/Size"},
	})})}
}

func (t privateType) registration() *cloudformation.RegisterTypeInput {
	return &cloudformation.RegisterTypeInput{Type: t.kind, TypeName: &t.name, SchemaHandlerPackage: &t.from}
}

// register makes a new version, and gives its ARN.
func (t privateType) register() string {
	return awaitRegistration(t.run, t.run.Call(t.registration()), "COMPLETE").At("TypeVersionArn").Required()
}

// awaitRegistration waits for the outcome of RegisterType, and gives its description.
func awaitRegistration(s *Run, reply Value, status string) (described Value) {
	input := &cloudformation.DescribeTypeRegistrationInput{RegistrationToken: new(reply.At("RegistrationToken").Required())}
	s.Await("registration", status, func() Sighting {
		described = s.Call(input)
		progress := described.At("ProgressStatus")
		return Sighting{Status: progress, Reason: described.At("Description").String(), Final: progress.String() != "IN_PROGRESS"}
	}, facts.RegistrationIsValidated)
	return described
}

func (t privateType) description() *cloudformation.DescribeTypeInput {
	return &cloudformation.DescribeTypeInput{Type: t.kind, TypeName: &t.name}
}

func (t privateType) deregistration() *cloudformation.DeregisterTypeInput {
	return &cloudformation.DeregisterTypeInput{Type: t.kind, TypeName: &t.name}
}

// versions lists the live versions.
func (t privateType) versions() Value {
	return t.run.Pages(&cloudformation.ListTypeVersionsInput{Type: t.kind, TypeName: &t.name}).At("TypeVersionSummaries")
}

// arn is the type's own, with no version.
func (t privateType) arn() string {
	return sample.ARN(t.run, "cloudformation", "type/"+strings.ToLower(string(t.kind))+"/"+strings.ReplaceAll(t.name, "::", "-"))
}

// version matches an entry of [privateType.versions].
func version(arn string, isDefault bool) Have { return Have{"Arn": arn, "IsDefaultVersion": isDefault} }

func versionID(versionARN string) string { return versionARN[strings.LastIndex(versionARN, "/")+1:] }
