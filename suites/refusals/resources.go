package refusals

import (
	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
)

var withIAM = Capabilities("CAPABILITY_IAM")

func role(service string) Resource { return sample.VersionedRole(sample.Principal(service)) }

// function needs a resource named Role.
func function() Resource {
	return Type("AWS::Lambda::Function").Prop("Role", GetAtt("Role", "Arn")).Prop("Runtime", "python3.13").
		Prop("Handler", "index.run").Prop("Code", Map{"ZipFile": "def run(event, context):\n    return 1\n"})
}

// table has the key id. It defines each of the other attributes and, if indexed, has an index on each.
func table(indexed bool, others ...string) Resource {
	key := func(name string) []Map { return []Map{{"AttributeName": name, "KeyType": "HASH"}} }
	attributes, indexes := []Map{{"AttributeName": "id", "AttributeType": "S"}}, []Map{}
	for _, name := range others {
		attributes = append(attributes, Map{"AttributeName": name, "AttributeType": "S"})
		indexes = append(indexes, Map{"IndexName": "by-" + name, "KeySchema": key(name), "Projection": Map{"ProjectionType": "KEYS_ONLY"}})
	}
	made := Type("AWS::DynamoDB::Table").Prop("BillingMode", "PAY_PER_REQUEST").Prop("KeySchema", key("id")).Prop("AttributeDefinitions", attributes)
	if indexed {
		return made.Prop("GlobalSecondaryIndexes", indexes)
	}
	return made
}

// deleted gives the physical id of a resource that has just been deleted. Unlike a made-up name, it
// is missing even on an emulator that takes what it has never seen to exist.
func deleted(s *Run, resource Resource) string {
	stack := Create(s, Resources{"Gone": resource}, withIAM)
	id := stack.PhysicalID("Gone")
	stack.Delete()
	return id
}

// failure matches the event in which a resource fails for a reason that holds some words.
func failure(logicalID, status, words string) Have {
	return Have{"LogicalResourceId": logicalID, "ResourceStatus": status, "ResourceStatusReason": Any + words + Any}
}
