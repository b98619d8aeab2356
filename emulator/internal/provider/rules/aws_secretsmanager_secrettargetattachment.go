package rules

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::SecretsManager::SecretTargetAttachment", func() rules {
	return rules{
		values: Values{
			"Id":          "${SecretId}",
			IdentifierKey: "${uuid}",
		},
		check: func(c *check) { c.needs("SecretId", secretType, missingSecret) },
		made:  addConnection,
	}
})

const missingSecret = "Secrets Manager can't find the specified secret."

// addConnection writes into the secret how to reach its database, which is the type's whole purpose.
func addConnection(c *check, _ provider.Resource) {
	secrets := c.Region.Services.Secrets
	stored, err := secrets.Text(c.Text("SecretId"), "", "")
	if err != nil { // it is assumed to exist, somewhere out of reach
		return
	}
	var login map[string]any
	if c.invalidRequest(json.Unmarshal([]byte(stored), &login) != nil || login == nil, "SecretString is not valid JSON"); c.err != nil {
		return
	}
	target, found := c.Region.Find(c.Text("TargetType"), c.Text("TargetId"))
	if !found {
		return
	}
	service, noun, _ := strings.Cut(strings.TrimPrefix(c.Text("TargetType"), "AWS::"), "::")
	engine, _, _ := strings.Cut(strings.TrimPrefix(target.Properties.Text("Engine"), "aurora-"), "-")
	login["engine"] = cmp.Or(map[string]string{"DocDB": "mongo", "Redshift": "redshift"}[service], map[string]string{"postgresql": "postgres", "aurora": "mysql"}[engine], engine)
	login["host"] = cmp.Or(attribute(target, "Endpoint.Address"), attribute(target, "Endpoint"))
	login["port"], _ = parseNumber(cmp.Or(attribute(target, "Endpoint.Port"), attribute(target, "Port")))
	if name := cmp.Or(target.Properties.Text("DBName"), target.Properties.Text("DatabaseName")); name != "" {
		login["dbname"] = name
	}
	if noun == "DBInstance" {
		login["dbInstanceIdentifier"] = target.PhysicalID
	} else {
		login["dbClusterIdentifier"] = target.PhysicalID
	}
	c.err = secrets.SetText(c.Text("SecretId"), provider.Properties{"login": login}.Document("login"))
}
