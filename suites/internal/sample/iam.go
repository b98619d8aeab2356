package sample

import . "github.com/cfn-parity/cfn-parity/fixtures"

// Policy is an IAM policy of one statement.
func Policy(statement Map) Map { return Map{"Version": "2012-10-17", "Statement": []Map{statement}} }

// Denial is a policy that grants nothing.
func Denial(action string) Map {
	return Policy(Map{"Effect": "Deny", "Action": action, "Resource": "*"})
}

// Principal is the principal of a service, such as "lambda".
func Principal(service string) Map { return Map{"Service": service + ".amazonaws.com"} }

// Trust is the statement that lets a principal assume a role.
func Trust(principal Map) Map {
	return Map{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": principal}
}

// Role is a role that one principal may assume. Its trust policy has no Version.
func Role(principal Map) Resource {
	return Type("AWS::IAM::Role").Prop("AssumeRolePolicyDocument", Map{"Statement": []Map{Trust(principal)}})
}

// VersionedRole is [Role] with a Version in its trust policy.
func VersionedRole(principal Map) Resource {
	return Type("AWS::IAM::Role").Prop("AssumeRolePolicyDocument", Policy(Trust(principal)))
}
