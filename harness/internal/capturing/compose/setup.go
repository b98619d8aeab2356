package compose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/traffic"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/normalise"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

const (
	// maxTemplateBody is what CloudFormation takes in a request.
	maxTemplateBody = 51_200
	// emptyTemplate is for a stack that never came to hold anything.
	emptyTemplate = `{"Resources": {"Nothing": {"Type": "AWS::CloudFormation::WaitConditionHandle"}}}`
)

func setUp(operation string, input, reply document) *entry {
	return &entry{Call: transcript.Call{Operation: operation, Input: input, Reply: reply}, setUp: true, unchecked: true}
}

// setUpStacks creates a copy of each stack that the command found, oldest first, since one may import from another.
func (o *owner) setUpStacks() {
	slices.SortStableFunc(o.Earlier, func(a, b *traffic.EarlierStack) int {
		return strings.Compare(pattern.Text(a.Stack, "CreationTime"), pattern.Text(b.Stack, "CreationTime"))
	})
	for _, earlier := range o.Earlier {
		ids := []string{pattern.Text(earlier.Stack, "StackId"), pattern.Text(earlier.Stack, "StackName")}
		resources, _ := pattern.Objects(earlier.Resources)
		for _, resource := range resources {
			ids = append(ids, pattern.Text(resource, "PhysicalResourceId"))
		}
		for _, id := range ids {
			o.add(id)
			o.inherited[id], o.inherited[events.StackName(id)] = true, true
		}
	}
	for _, earlier := range o.Earlier {
		o.setUpResolved(earlier.Stack)
		e := setUp("cloudformation.CreateStack", o.copyOf(earlier), document{"StackId": earlier.Stack["StackId"]})
		o.setUpFor(e)
		o.kept = append(o.kept, e)
	}
}

// copyOf gives the input that creates a stack as it stood.
func (o *owner) copyOf(earlier *traffic.EarlierStack) document {
	name, status := pattern.Text(earlier.Stack, "StackName"), pattern.Text(earlier.Stack, "StackStatus")
	if earlier.Template == "" || strings.HasPrefix(status, "ROLLBACK_") || status == "REVIEW_IN_PROGRESS" || status == "CREATE_FAILED" {
		o.note("The stack %s was there before the command, in %s. The scenario first creates an empty one in its place, which may answer otherwise.", name, status)
		return document{"StackName": name, "TemplateBody": emptyTemplate}
	}
	o.note("The stack %s was there before the command. The scenario first creates a copy, and does not check what depends on the original's past.", name)
	input := document{"StackName": name, "TemplateBody": earlier.Template}
	for _, member := range []string{"Capabilities", "Tags"} {
		if list, _ := earlier.Stack[member].([]any); len(list) > 0 {
			input[member] = list
		}
	}
	if earlier.Stack["EnableTerminationProtection"] == true {
		input["EnableTerminationProtection"] = true
	}
	if held, _ := input["Capabilities"].([]any); strings.Contains(earlier.Template, "Transform") && !slices.Contains(held, "CAPABILITY_AUTO_EXPAND") {
		input["Capabilities"] = append(held, "CAPABILITY_AUTO_EXPAND") // a change set needed none
	}
	if parameters := o.parametersOf(earlier); parameters != nil {
		input["Parameters"] = parameters
	}
	if len(earlier.Template) > maxTemplateBody*9/10 { // names will grow
		object := traffic.Object{Bucket: "earlier-templates", Key: strconv.Itoa(len(o.Objects)) + ".template"}
		o.Objects[object] = earlier.Template
		delete(input, "TemplateBody")
		input["TemplateURL"] = "https://s3." + o.Identity.Region + "." + normalise.URLSuffix(o.Identity.Partition) + "/" + object.Bucket + "/" + object.Key
	}
	return input
}

// parametersOf takes a NoEcho value, which cannot be read, to be the one that the command went on to give.
func (o *owner) parametersOf(earlier *traffic.EarlierStack) (parameters []any) {
	described, _ := pattern.Objects(earlier.Stack["Parameters"])
	for _, parameter := range described {
		key, value := pattern.Text(parameter, "ParameterKey"), pattern.Text(parameter, "ParameterValue")
		if value == noEcho {
			value = cmp.Or(o.firstGiven(pattern.Text(earlier.Stack, "StackName"), key), unknownSecret+key)
		}
		parameters = append(parameters, document{"ParameterKey": key, "ParameterValue": value})
	}
	return parameters
}

func (o *owner) firstGiven(stack, key string) string {
	for _, e := range o.entries {
		given, _ := pattern.Objects(e.Input["Parameters"])
		for _, parameter := range given {
			if parameter["ParameterKey"] == key && events.StackName(pattern.Text(e.Input, "StackName")) == stack {
				return pattern.Text(parameter, "ParameterValue")
			}
		}
	}
	return ""
}

// setUpFor makes the buckets, objects and parameters that a call found in place.
func (o *owner) setUpFor(e *entry) {
	for _, member := range []string{"TemplateURL", "TemplateBody", "Body"} {
		o.setUpObjects(pattern.Text(e.Input, member))
	}
	switch name := e.name(); {
	case e.service() == "s3" && !e.failed() && !e.creates() && e.Input["Bucket"] != nil:
		o.setUpBucket(pattern.Text(e.Input, "Bucket"))
	case name == "GetParameter" || name == "GetParameters":
		found, _ := pattern.Objects(e.Reply["Parameters"])
		one, _ := e.Reply["Parameter"].(document)
		for _, parameter := range append(found, one) {
			o.setUpParameter(pattern.Text(parameter, "Name"), pattern.Text(parameter, "Type"), pattern.Text(parameter, "Value"))
		}
	case name == "DescribeChangeSet":
		o.setUpResolved(e.Reply)
	case name == "DescribeStacks" && e.Input["StackName"] != nil:
		stack, _ := pattern.Select(e.Reply, "Stacks.0").(document)
		o.setUpResolved(stack)
	}
}

// isAboutContent reports whether a call to a bucket would end the same way however that is configured.
func isAboutContent(e *entry) bool {
	return hasSuffix(e.name(), "Object", "Objects", "ObjectsV2", "HeadBucket", "DeleteBucket")
}

func (o *owner) setUpObjects(text string) {
	if len(o.Objects) == 0 {
		return
	}
	for _, reference := range traffic.ReferencesIn(text, o.Identity) {
		body, wasThere := o.Objects[reference.Object]
		if !wasThere || o.uploaded[reference.Object] {
			continue
		}
		o.uploaded[reference.Object] = true
		if nested, isTemplate := body.(string); isTemplate {
			o.setUpObjects(nested)
			o.note("The template %s was in S3 before the command. The scenario first uploads a copy.", reference.Key)
		} else {
			o.note("The code %s was in S3 before the command. The scenario first uploads a stand-in.", reference.Key)
		}
		o.setUpBucket(reference.Bucket)
		o.kept = append(o.kept, setUp("s3.PutObject", document{"Bucket": reference.Bucket, "Key": reference.Key, "Body": body}, nil))
	}
}

func (o *owner) setUpBucket(name string) {
	if o.made[name] {
		return
	}
	o.made[name], o.outside[name] = true, true
	o.first = append(o.first, setUp("s3.CreateBucket", document{"Bucket": name}, nil))
	o.note("The bucket %s was there before the command. The scenario first creates an empty one.", name)
}

// setUpResolved makes the parameters that a stack or a change set read from SSM.
func (o *owner) setUpResolved(described document) {
	parameters, _ := pattern.Objects(described["Parameters"])
	for _, parameter := range parameters {
		o.setUpParameter(pattern.Text(parameter, "ParameterValue"), "String", pattern.Text(parameter, "ResolvedValue"))
	}
}

func (o *owner) setUpParameter(name, kind, value string) {
	if value == "" || name == noEcho || o.made[name] || strings.HasPrefix(name, "/aws/") || strings.Contains(name, ":") {
		return
	}
	o.made[name], o.inherited[name] = true, true
	o.first = append(o.first, setUp("ssm.PutParameter", document{"Name": name, "Type": kind, "Value": value}, nil))
	o.note("The parameter %s was there before the command. The scenario first creates a copy.", name)
}
