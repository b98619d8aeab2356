package rules

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::ECS::Service", func() rules {
	return rules{
		values: Values{
			"Cluster":     "default",
			"ServiceName": "${name:255}",
			"Name":        "${ServiceName}",
			"ServiceArn":  "${arn:ecs}service/${last:Cluster}/${ServiceName}",
			IdentifierKey: "${last:Cluster}|${ServiceName}",
		},
		check: checkService,
	}
})

// checkService follows CreateService, and the members that its errors name.
func checkService(c *check) {
	if c.Text("Cluster") != "default" {
		c.needs("Cluster", "AWS::ECS::Cluster", "Cluster not found.")
	}
	c.refuse(countGiven(c.Properties, "LaunchType", "CapacityProviderStrategy") > 1, "Specifying both a launch type and capacity provider strategy is not supported. Remove one and try again.")
	c.refuse(!has(c.Properties, "TaskDefinition") && text(c.Properties, "DeploymentController/Type") != "EXTERNAL", "TaskDefinition can not be blank.")
	c.refuse(c.Text("SchedulingStrategy") == "DAEMON" && c.Text("LaunchType") == "FARGATE", "The FARGATE launch type does not support the DAEMON scheduling strategy.")
	network := c.Object("NetworkConfiguration").Object("AwsvpcConfiguration")
	c.refuse(len(network) > 0 && !has(network, "Subnets"), "subnets can not be empty.")
	c.needsNetwork("NetworkConfiguration/AwsvpcConfiguration/Subnets", "NetworkConfiguration/AwsvpcConfiguration/SecurityGroups")
	c.needs("LoadBalancers/TargetGroupArn", targetGroupType, "The target group %s does not exist.")
	if strings.HasPrefix(c.Text("TaskDefinition"), "arn:") {
		c.needs("TaskDefinition", "AWS::ECS::TaskDefinition", "TaskDefinition not found.")
	}
	// Recalled.
	c.invalidRequest(c.changes("TaskDefinition") && text(c.Properties, "DeploymentController/Type") == "CODE_DEPLOY",
		"Invalid request provided: Unable to update task definition on services with a CODE_DEPLOY deployment controller. Use AWS CodeDeploy to trigger a new deployment.")
	if task := c.find("AWS::ECS::TaskDefinition", c.Text("TaskDefinition")); task != nil {
		checkServiceTask(c, task)
	}
}

func checkServiceTask(c *check, task provider.Properties) {
	ownAddress, networked := task.Text("NetworkMode") == "awsvpc", len(c.Object("NetworkConfiguration")) > 0
	c.refuse(c.Text("LaunchType") == "FARGATE" && !ownAddress, "Task definition does not support launch_type FARGATE.")
	c.refuse(ownAddress && !networked, "Network Configuration must be provided when networkMode 'awsvpc' is specified.")
	c.refuse(!ownAddress && networked, "Network Configuration is not valid for the given networkMode of this task definition.")
	containers := task.Objects("ContainerDefinitions")
	for _, balancer := range c.Objects("LoadBalancers") {
		name, port, groupARN := balancer.Text("ContainerName"), balancer.Text("ContainerPort"), balancer.Text("TargetGroupArn")
		i := slices.IndexFunc(containers, func(p provider.Properties) bool { return p.Text("Name") == name })
		c.refuse(i < 0, "The container %s does not exist in the task definition.", name)
		c.refuse(i >= 0 && !slices.Contains(texts(containers[i], "PortMappings/ContainerPort"), port) && texts(containers[i], "PortMappings/ContainerPortRange") == nil,
			"The container %s did not have a container port %s defined.", name, port)
		if group := c.find(targetGroupType, groupARN); group != nil && !c.usedBefore(groupARN) {
			c.refuse(ownAddress && group.Text("TargetType") != "ip",
				"The provided target group %s has target type instance, which is incompatible with the awsvpc network mode specified in the task definition.", groupARN)
			c.refuse(!c.isBalanced(groupARN), "The target group with targetGroupArn %s does not have an associated load balancer.", groupARN) // Recalled.
		}
	}
}
