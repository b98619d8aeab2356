package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
)

var _ = define("AWS::KMS::Key", func() rules {
	return rules{
		values: Values{"KeyId": "${is:MultiRegion,true}mrk-${hex:32} || ${uuid}"},
		check:  checkKey,
	}
})

const keyType = "AWS::KMS::Key"

// checkKey follows CreateKey (KeyUsage, KeySpec, Origin, MultiRegion, Policy) and EnableKeyRotation.
func checkKey(c *check) {
	settings := func(p provider.Properties) [4]string {
		return [4]string{cmp.Or(p.Text("KeySpec"), "SYMMETRIC_DEFAULT"), cmp.Or(p.Text("KeyUsage"), "ENCRYPT_DECRYPT"), cmp.Or(p.Text("Origin"), "AWS_KMS"), strconv.FormatBool(p.Flag("MultiRegion"))}
	}
	now := settings(c.Properties)
	spec, usage, origin := now[0], now[1], now[2]
	c.invalidRequest(c.updating() && settings(c.old) != now, "You cannot change the values of the KeySpec, KeyUsage, Origin, or MultiRegion properties of an AWS::KMS::Key resource.")
	c.refuse(!matches(`SYMMETRIC_DEFAULT ENCRYPT_DECRYPT|HMAC\w+ GENERATE_VERIFY_MAC|(RSA\w+|SM2) ENCRYPT_DECRYPT|(RSA|ECC|ML_DSA|SM2)\w* SIGN_VERIFY|(ECC_NIST\w+|SM2) KEY_AGREEMENT`, spec+" "+usage),
		"KeyUsage %s is not compatible with KeySpec %s.", usage, spec)
	c.invalidRequest(c.Flag("EnableKeyRotation") && (spec != "SYMMETRIC_DEFAULT" || origin != "AWS_KMS"), "You cannot set the EnableKeyRotation property to true on asymmetric or external keys.")

	document := c.Document("KeyPolicy")
	if document == "" {
		return
	}
	parsed, err := policy.Parse(document)
	if c.refuse(err != nil, "MalformedPolicyDocumentException: %v", err); err != nil {
		return
	}
	c.refuse(slices.ContainsFunc(parsed.Statement, func(s policy.Statement) bool { return !s.HasPrincipal() }), "Policy contains a statement with no principal.")
	c.refuse(c.invalidPrincipal(document) != "", "Policy contains a statement with one or more invalid principals.")
	c.refuse(!c.Flag("BypassPolicyLockoutSafetyCheck") && !slices.ContainsFunc(parsed.Statement, func(s policy.Statement) bool {
		return s.MayAllow("kms:PutKeyPolicy") && (s.Principals("AWS") != nil || s.NotPrincipal != nil)
	}), "The new key policy will not allow you to update the key policy in the future.")
}

// missingKey reads a key's id, its ARN or an alias. AWS's own keys are made when they are first used.
func (c *check) missingKey(name string) bool {
	if strings.Contains(name, "alias/") {
		return !strings.Contains(name, "alias/aws/") && !strings.HasPrefix(name, "arn:") && c.missing("AWS::KMS::Alias", name)
	}
	return c.missing(keyType, name) && c.find("AWS::KMS::ReplicaKey", name) == nil
}

func (c *check) needsKey(path string) {
	for _, name := range texts(c.Properties, path) {
		c.notFound(c.missingKey(name), "Key '%s' does not exist", name)
	}
}
