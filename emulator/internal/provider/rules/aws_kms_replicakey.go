package rules

var _ = define("AWS::KMS::ReplicaKey", func() rules {
	return rules{values: Values{"KeyId": "${last:PrimaryKeyArn}", "Arn": "${arn:kms}key/${KeyId}"}}
})
