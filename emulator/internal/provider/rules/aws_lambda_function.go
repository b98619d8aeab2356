package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::Lambda::Function", func() rules {
	return rules{
		values: Values{
			"FunctionName":                         "${name:64}",
			"SnapStartResponse.ApplyOn":            "${SnapStart.ApplyOn} || None",
			"SnapStartResponse.OptimizationStatus": "Off",
		},
		check:   checkFunction,
		made:    noteFunctionChange,
		deleted: deleteFunctionParts,
	}
})

func checkFunction(c *check) {
	// CreateFunction: FunctionName, Timeout, MemorySize. Managed instances have higher limits.
	if !strings.Contains(c.Text("FunctionName"), ":") {
		c.maxLength("FunctionName", 64)
	}
	if c.between("Timeout", 1, 5400); !c.Has("CapacityProviderConfig") {
		c.between("Timeout", 1, 900)
		c.between("MemorySize", 128, 10240)
	}
	checkPackage(c)
	checkEnvironment(c)
	// serverless/serverless#4384.
	c.assumes("Role", "lambda", "The role defined for the function cannot be assumed by Lambda.")
	checkFunctionNetwork(c)
	// Recalled.
	checkDestination(c, text(c.Properties, "DeadLetterConfig/TargetArn"), c.Text("Role"))
	c.refuse(len(c.Texts("Layers")) > 5, "Cannot reference more than 5 layers.")
	c.matches("Layers", `arn:[\w-]+:lambda:([\w-]+:\d{12}:layer:[\w-]+:\d+|::awslayer:[\w-]+)`) // CreateFunction, Layers.
	for _, layer := range c.Texts("Layers") {
		c.notFound(!strings.Contains(layer, ":awslayer:") && c.missing("AWS::Lambda::LayerVersion", layer), "Layer version %s does not exist.", layer)
	}
	c.refuse(c.Object("LoggingConfig").Text("LogFormat") != "JSON" && countGiven(c.Object("LoggingConfig"), "ApplicationLogLevel", "SystemLogLevel") > 0,
		"LogLevel is not supported when LogFormat is set to 'Text'. Remove LogLevel from your request or change the LogFormat to 'JSON' and try again.")
	// PutFunctionConcurrency, with the default quota of 1,000.
	c.refuse(number(c.Properties, "ReservedConcurrentExecutions", 0) > 900,
		"Specified ReservedConcurrentExecutions for function decreases account's UnreservedConcurrentExecution below its minimum value of [100].")
}

// checkPackage follows CreateFunction: Code, Runtime, Handler.
func checkPackage(c *check) {
	code := c.Object("Code")
	if c.Text("PackageType") == "Image" {
		c.refuse(!has(code, "ImageUri"), "Please provide ImageUri when PackageType is Image.")
		c.refuse(countGiven(c.Properties, "Runtime", "Handler", "Layers") > 0, "Please don't provide Handler or Runtime or Layer when the intended function PackageType is Image.")
		return
	}
	c.refuse(has(code, "ImageUri"), "Please don't provide ImageUri when the intended function PackageType is Zip.")
	c.refuse(countGiven(c.Properties, "Runtime", "Handler") < 2, "Runtime and Handler are mandatory parameters for functions created with deployment packages.")
	c.refuse(!code.Has("ZipFile") && countGiven(code, "S3Bucket", "S3Key") < 2, "Please provide a source for function code.")
	c.refuse(has(code, "ZipFile") && has(code, "S3Bucket"), "Please do not provide other FunctionCode parameters when providing a ZipFile.")
	if runtime := c.Text("Runtime"); runtime != "" && runtime != c.old.Text("Runtime") {
		c.refuse(matches(retiredRuntimes, runtime) || c.Region.Strict && matches(retiringRuntimes, runtime), "The runtime parameter of %s is no longer supported for creating or updating AWS Lambda functions. "+
			"We recommend you use a supported runtime while creating or updating functions.", runtime)
		c.refuse(!matches(runtimes, runtime) && !matches(retiringRuntimes, runtime), "Value %s at 'runtime' failed to satisfy constraint: Member must satisfy enum value set or be a valid ARN", runtime)
		c.invalidRequest(has(code, "ZipFile") && !matches(`(nodejs|python).*`, runtime), "ZipFile can only be used when Runtime is set to either of nodejs or python.")
	}
	checkCodeObject(c, code)
}

const (
	// runtimes are those of the API model, with room for the versions that come next.
	runtimes = `nodejs(1[68]|[2-3][02468])\.x|python3\.([89]|1\d)|java(8\.al2|(8|11|17)\.al2023|11|17|21|25|29)|dotnet(6|8|10|12)|ruby(3\.[2-4]|4\.\d)|provided\.al(2|2023)`
	// retiredRuntimes and retiringRuntimes follow cfn-lint's table of Lambda's schedule. The first were
	// closed for good by 2023. The second were closed to new functions in 2024 while existing ones could
	// still be updated, so whether a template that has one deploys depends on what the account holds.
	// Later dates have been put off too often to be relied on.
	retiredRuntimes  = `nodejs(4\.3(-edge)?|6\.10|8\.10|1[02]\.x)?|python(2\.7|3\.6)|dotnetcore.*|ruby2\.5`
	retiringRuntimes = `nodejs14\.x|python3\.7|java8|ruby2\.7|go1\.x|provided`
)

// checkEnvironment is recalled. cfn-lint lists the same reserved keys.
func checkEnvironment(c *check) {
	const reserved = `_HANDLER|_X_AMZN_TRACE_ID|LAMBDA_(TASK_ROOT|RUNTIME_DIR)|AWS_((DEFAULT_)?REGION|EXECUTION_ENV|ACCESS_KEY(_ID)?|SECRET_ACCESS_KEY|SESSION_TOKEN|` +
		`LAMBDA_(FUNCTION_(NAME|MEMORY_SIZE|VERSION)|INITIALIZATION_TYPE|LOG_(GROUP|STREAM)_NAME|RUNTIME_API))`
	const prefix = "Lambda was unable to configure your environment variables because the environment variables you have provided "
	variables, size := c.Object("Environment").Object("Variables"), 0
	for _, key := range slices.Sorted(maps.Keys(variables)) {
		size += len(key) + len(variables.Text(key))
		c.refuse(matches(reserved, key), prefix+"contains reserved keys that are currently not supported for modification. Reserved keys used in this request: %s", key)
		c.refuse(!matches(`[a-zA-Z_][a-zA-Z0-9_]+`, key), "1 validation error detected: Value at 'environment.variables' failed to satisfy constraint: "+
			"Map keys must satisfy constraint: [Member must satisfy regular expression pattern: [a-zA-Z]([a-zA-Z0-9_])+]")
	}
	c.refuse(size > 4096, prefix+"exceeded the 4KB limit. Measured size: %d bytes", size)
}

func checkFunctionNetwork(c *check) {
	network := c.Object("VpcConfig")
	// Recalled.
	c.refuse(countGiven(network, "SubnetIds", "SecurityGroupIds") == 1, "SubnetIds and SecurityIds must coexist or be both empty list.")
	c.refuse(has(c.Properties, "FileSystemConfigs") && !has(network, "SubnetIds"), "Function must be configured to execute in a VPC to reference access point.")
	c.needsNetwork("VpcConfig/SubnetIds", "VpcConfig/SecurityGroupIds")
	// amazon-connect/amazon-connect-salesforce-lambda#29.
	c.refuse(has(network, "SubnetIds") && c.roleLacks(c.Text("Role"), "ec2:CreateNetworkInterface"),
		"The provided execution role does not have permissions to call CreateNetworkInterface on EC2")
}

// noteFunctionChange lets a function that has changed be published again. Its note holds the last version until then.
func noteFunctionChange(c *check, _ provider.Resource) {
	for _, properties := range []provider.Properties{c.old, c.Properties} {
		for name := range properties {
			if !oneOf(name, "Tags", "ReservedConcurrentExecutions") && c.changes(name) {
				c.note(c.Type, c.Identifier).text = ""
			}
		}
	}
}

// deleteFunctionParts follows DeleteFunction, which takes versions and aliases with it, even retained ones.
func deleteFunctionParts(c *check) {
	for _, typeName := range []string{"AWS::Lambda::Version", "AWS::Lambda::Alias"} {
		for _, name := range []string{c.Identifier, attribute(c.Current, "Arn")} {
			for _, part := range c.where(typeName, "FunctionName", name) {
				_ = c.Region.Handler.Delete(provider.Request{Type: typeName, Identifier: part.Identifier}) // It was just seen.
			}
		}
	}
}
