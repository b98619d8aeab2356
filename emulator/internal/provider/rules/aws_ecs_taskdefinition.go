package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::ECS::TaskDefinition", func() rules {
	return rules{
		values: Values{
			"Family":            "${name:255}",
			SeriesKey:           "${Family}",
			"TaskDefinitionArn": "${arn:ecs}task-definition/${Family}:${serial}",
		},
		check: checkTaskDefinition,
	}
})

// checkTaskDefinition follows RegisterTaskDefinition, and the members that its errors name.
func checkTaskDefinition(c *check) {
	c.matches("Family", `[a-zA-Z0-9_-]{1,255}`)
	containers := c.Objects("ContainerDefinitions")
	c.refuse(len(containers) == 0, "Container list cannot be empty.")
	c.refuse(repeated(texts(c.Properties, "ContainerDefinitions/Name")) != "", "Container names must be unique.")
	c.refuse(!slices.ContainsFunc(containers, func(p provider.Properties) bool { return !p.Has("Essential") || p.Flag("Essential") }),
		"Task definition doesn't have any essential containers.")
	cpu := 0
	for _, container := range containers {
		checkContainer(c, container)
		cpu += number(container, "Cpu", 0)
	}
	c.refuse(cpu > taskSize(c.Text("Cpu"), cpu), "The sum of all container 'cpu' values cannot be greater than the value of the task 'cpu'.")
	if slices.Contains(c.Texts("RequiresCompatibilities"), "FARGATE") {
		checkFargateTask(c)
	}
}

func checkContainer(c *check, container provider.Properties) {
	name, memory := container.Text("Name"), number(container, "Memory", 0)
	c.refuse(name != "" && !matches(`[a-zA-Z0-9_-]{1,255}`, name), "Container.name contains invalid characters.")
	c.refuse(!has(c.Properties, "Memory") && countGiven(container, "Memory", "MemoryReservation") == 0,
		"Invalid setting for container '%s'. At least one of 'memory' or 'memoryReservation' must be specified.", name)
	c.refuse(memory > 0 && memory < number(container, "MemoryReservation", 0), "Invalid setting for container '%s'. 'memory' must be greater than or equal to 'memoryReservation'.", name)
	c.refuse(memory > taskSize(c.Text("Memory"), memory), "The 'memory' setting for container '%s' is greater than for the task.", name)
	c.refuse(has(container, "Secrets") && !has(c.Properties, "ExecutionRoleArn"), "When you are specifying container secrets, you must also specify a value for 'executionRoleArn'.")
	logging := container.Object("LogConfiguration")
	c.refuse(logging.Text("LogDriver") == "awslogs" && !has(logging, "SecretOptions") && countGiven(logging.Object("Options"), "awslogs-region", "awslogs-group") < 2,
		"Log driver awslogs requires options: awslogs-region, awslogs-group")
	for _, volume := range texts(container, "MountPoints/SourceVolume") {
		c.refuse(!slices.Contains(texts(c.Properties, "Volumes/Name"), volume), "Unknown volume '%s'.", volume)
	}
	for _, other := range texts(container, "DependsOn/ContainerName") {
		c.refuse(!slices.Contains(texts(c.Properties, "ContainerDefinitions/Name"), other), "Cannot depend on container '%s' because it does not exist.", other)
	}
	if c.Text("NetworkMode") != "awsvpc" {
		return
	}
	c.refuse(countGiven(container, "Links", "Hostname") > 0, "Links and hostname are not supported when networkMode=awsvpc.")
	for _, port := range container.Objects("PortMappings") {
		host := number(port, "HostPort", 0)
		c.refuse(host != 0 && host != number(port, "ContainerPort", host), "When networkMode=awsvpc, the host ports and container ports in port mappings must match.")
	}
}

func checkFargateTask(c *check) {
	c.refuse(c.Text("NetworkMode") != "awsvpc", "Fargate only supports network mode 'awsvpc'.")
	c.refuse(countGiven(c.Properties, "Cpu", "Memory") < 2, "Fargate requires that 'cpu' and 'memory' be defined at the task level.")
	cpu, memory := taskSize(c.Text("Cpu"), 0), taskSize(c.Text("Memory"), 0)
	gigabytes, listed := map[int]struct{ least, most, step int }{
		256: {1, 2, 1}, 512: {1, 4, 1}, 1024: {2, 8, 1}, 2048: {4, 16, 1}, 4096: {8, 30, 1}, 8192: {16, 60, 4}, 16384: {32, 120, 8},
	}[cpu]
	fits := listed && memory >= gigabytes.least*1024 && memory <= gigabytes.most*1024 && memory%(gigabytes.step*1024) == 0
	c.refuse(!fits && [2]int{cpu, memory} != [2]int{256, 512} && cpu <= 16384,
		"No Fargate configuration exists for given values: %d CPU, %d memory. See the Amazon ECS documentation for the valid values.", cpu, memory)
	c.refuse(texts(c.Properties, "Volumes/Host/SourcePath") != nil, "Fargate compatible task definitions do not support sourcePath")
	for _, container := range c.Objects("ContainerDefinitions") {
		c.refuse(container.Flag("Privileged"), "The Fargate launch type does not support privileged containers.")
		// nathanpeck/aws-cloudformation-fargate#1. The same rule for logs is recalled.
		c.refuse(strings.Contains(container.Text("Image"), ".dkr.ecr.") && !has(c.Properties, "ExecutionRoleArn"),
			"Fargate requires task definition to have execution role ARN to support ECR images.")
		c.refuse(text(container, "LogConfiguration/LogDriver") == "awslogs" && !has(c.Properties, "ExecutionRoleArn"),
			"Fargate requires task definition to have execution role ARN to support log driver awslogs.")
	}
}

// taskSize reads "1024", "1 vCPU" or "1GB" as 1024.
func taskSize(written string, otherwise int) int {
	digits := strings.TrimRight(strings.ToLower(written), " vcpugb")
	n, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return otherwise
	}
	if len(digits) < len(strings.TrimSpace(written)) {
		n *= 1024
	}
	return int(n)
}
