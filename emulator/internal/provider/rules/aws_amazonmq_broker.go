package rules

var _ = define("AWS::AmazonMQ::Broker", func() rules {
	return rules{values: Values{
		"Id":                "b-${uuid}",
		"Arn":               "${arn:mq}broker:${BrokerName}:${Id}",
		"ConfigurationId":   "${Configuration.Id} || c-${uuid}",
		"(domain)":          "mq.${Region}.${URLSuffix}",
		"AmqpEndpoints":     "${is:EngineType,RABBITMQ}amqps://${Id}.${(domain)}:5671 || amqp+ssl://${Id}-${item}.${(domain)}:5671",
		"ConsoleURLs":       "${is:EngineType,RABBITMQ}https://${Id}.${(domain)} || https://${Id}-${item}.${(domain)}:8162",
		"MqttEndpoints":     "mqtt+ssl://${Id}-${item}.${(domain)}:8883",
		"OpenWireEndpoints": "ssl://${Id}-${item}.${(domain)}:61617",
		"StompEndpoints":    "stomp+ssl://${Id}-${item}.${(domain)}:61614",
		"WssEndpoints":      "wss://${Id}-${item}.${(domain)}:61619",
		LengthKey:           "${is:DeploymentMode,ACTIVE_STANDBY_MULTI_AZ}2 || 1",
	}}
})
