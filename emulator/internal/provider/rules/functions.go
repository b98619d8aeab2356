package rules

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// functionName is the pattern for a FunctionName property, which may be a name or an ARN.
const functionName = "${after:FunctionName,:function:} || ${FunctionName}"

// functionARN reads a name, a partial ARN or a whole one, each with an optional version or alias.
func (c *check) functionARN(reference string) (unqualified, qualifier string) {
	start, rest, found := strings.Cut(reference, ":function:")
	if !found {
		rest = reference
	}
	name, qualifier, _ := strings.Cut(rest, ":")
	if found && strings.HasPrefix(start, "arn:") {
		return start + ":function:" + name, qualifier
	}
	return c.Region.Env.ARN("lambda", "function:"+name), qualifier
}

// functionName returns "" for a function of another account or region.
func (c *check) functionName(reference string) string {
	unqualified, _ := c.functionARN(reference)
	if name, isHere := strings.CutPrefix(unqualified, c.Region.Env.ARN("lambda", "function:")); isHere {
		return name
	}
	return ""
}

func (c *check) missingFunction(reference string) bool {
	unqualified, qualifier := c.functionARN(reference)
	return !c.usedBefore(reference) && (c.missing(functionType, unqualified) || c.missingQualifier(unqualified, qualifier))
}

func (c *check) missingQualifier(function, qualifier string) bool {
	typeName := "AWS::Lambda::Alias"
	if matches(`\d+`, qualifier) {
		typeName = "AWS::Lambda::Version"
	}
	return qualifier != "" && !strings.HasPrefix(qualifier, "$LATEST") && c.missing(typeName, function+":"+qualifier)
}

func (c *check) needsFunction(path string) {
	for _, reference := range texts(c.Properties, path) {
		unqualified, _ := c.functionARN(reference)
		c.notFound(c.missingFunction(reference), "Function not found: %s", unqualified)
	}
}

// uninvokable reports whether a function is missing, or has no permission that lets a service invoke it.
func (c *check) uninvokable(reference, service string) bool {
	name := c.functionName(reference)
	if c.usedBefore(reference) || c.find(functionType, name) == nil {
		return c.missingFunction(reference)
	}
	return !slices.ContainsFunc(c.Region.All("AWS::Lambda::Permission"), func(permission provider.Resource) bool {
		principal := permission.Properties.Text("Principal")
		return c.functionName(permission.Properties.Text("FunctionName")) == name && (principal == "*" || strings.HasPrefix(principal, service+"."))
	})
}

// checkCodeObject refuses the code of a function or a layer that Lambda cannot fetch.
// aws-samples/aws-account-vending-machine#23; amazon-archives/aws-waf-sample#25.
func checkCodeObject(c *check, code provider.Properties) {
	errorCode := c.missingObject(code.Text("S3Bucket"), code.Text("S3Key"), code.Text("S3ObjectVersion"))
	c.refuse(errorCode != "", "Error occurred while GetObject. S3 Error Code: %s. S3 Error Message: The specified %s does not exist.",
		errorCode, strings.ToLower(strings.TrimPrefix(errorCode, "NoSuch")))
}

// checkDestination refuses a queue or a topic to which a function cannot send its results. Recalled.
func checkDestination(c *check, targetARN, roleARN string) {
	service := parseARN(targetARN).Service
	if action := map[string]string{"sqs": "SendMessage", "sns": "Publish"}[service]; action != "" {
		c.refuse(strings.HasSuffix(targetARN, ".fifo"), "FIFO queues and topics are not supported as destinations: %s", targetARN)
		c.refuse(c.roleLacksOn(targetARN, roleARN, service+":"+action), "The provided execution role does not have permissions to call %s on %s", action, strings.ToUpper(service))
	}
}

// hasRun reports whether a custom resource has invoked a function, which makes the function's log group.
func (c *check) hasRun(function string) bool {
	token, _ := c.functionARN(function)
	return slices.ContainsFunc(c.Region.Store.Types(), func(typeName string) bool { return c.where(typeName, "ServiceToken", token) != nil })
}
