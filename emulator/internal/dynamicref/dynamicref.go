package dynamicref

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Service is where a reference's value is kept.
type Service string

// The services.
const (
	SSM            Service = "ssm"
	SSMSecure      Service = "ssm-secure"
	SecretsManager Service = "secretsmanager"
)

const (
	opening = "{{resolve:"
	closing = "}}"
	// maxBytes is this emulator's limit on a string once its references are replaced.
	maxBytes = 1 << 20
)

// Reference is one dynamic reference.
type Reference struct {
	Service Service
	Key     string
}

// String is the reference as a template writes it.
func (r Reference) String() string { return opening + string(r.Service) + ":" + r.Key + closing }

// Version is what follows the name, or the ARN, of an SSM parameter. It is "" for the latest.
func (r Reference) Version() string {
	name := r.Key
	if strings.HasPrefix(name, "arn:") {
		_, name, _ = strings.Cut(name, ":parameter")
	}
	_, version, _ := strings.Cut(name, ":")
	return version
}

// Stores are the services that references read.
type Stores interface {
	// Parameter reads an SSM parameter by name or name:version. Its kind is String, StringList or
	// SecureString, and a secure value comes decrypted.
	Parameter(name string) (value, kind string, found bool)
	// Secret reads a secret's string. The stage and the version id may be empty.
	Secret(id, stage, versionID string) (value string, found bool)
}

// In reports whether text may hold a reference.
func In(text string) bool { return strings.Contains(text, opening) }

// Replace puts what value returns in place of each reference. That is not searched again.
func Replace(text string, value func(Reference) (string, error)) (string, error) {
	var out strings.Builder
	for {
		before, after, _ := strings.Cut(text, opening)
		inside, rest, closed := strings.Cut(after, closing)
		if !closed {
			return out.String() + text, nil
		}
		service, key, _ := strings.Cut(inside, ":")
		reference := Reference{Service(service), key}
		if key == "" || reference.Service != SSM && reference.Service != SSMSecure && reference.Service != SecretsManager {
			return "", apierr.Validation("Incorrect format is used in the following dynamic reference: [%s]", opening+inside+closing)
		}
		if reference.Service != SecretsManager && strings.Trim(reference.Version(), "0123456789") != "" {
			return "", apierr.Validation("Incorrect format is used in the following SSM reference: [%s]", reference) // a label
		}
		replacement, err := value(reference)
		if err != nil {
			return "", err
		}
		out.WriteString(before + replacement)
		if out.Len() > maxBytes {
			return "", apierr.Validation("Dynamic references make a string of more than %d bytes, which is this emulator's limit", maxBytes)
		}
		text = rest
	}
}

// Read fetches the reference's value.
func (r Reference) Read(stores Stores) (string, error) {
	if r.Service == SecretsManager {
		return readSecret(r.Key, stores)
	}
	value, kind, found := stores.Parameter(r.Key)
	switch secure := kind == "SecureString"; {
	case !found:
		return "", apierr.Validation("Parameters: [%s:%s] cannot be found.", r.Service, r.Key)
	case secure && r.Service == SSM:
		return "", apierr.Validation("Non-secure ssm prefix was used for secure parameter %s", r.Key)
	case !secure && r.Service == SSMSecure:
		return "", apierr.Validation("Secure ssm-secure prefix was used for non-secure parameter %s", r.Key)
	default:
		return value, nil
	}
}

// readSecret reads secret-id:SecretString:json-key:version-stage:version-id. All but the id may be
// empty or left off, and the id may be an ARN, which has colons of its own.
func readSecret(key string, stores Stores) (string, error) {
	const arnSegments = 7
	segments := strings.Split(key, ":")
	idSegments := 1
	if segments[0] == "arn" {
		idSegments = min(arnSegments, len(segments))
	}
	var options [4]string
	extra := copy(options[:], segments[idSegments:]) < len(segments)-idSegments
	field, jsonKey, stage, versionID := options[0], options[1], options[2], options[3]
	if extra || field != "" && field != "SecretString" || stage != "" && versionID != "" {
		return "", apierr.Validation("Incorrect format is used in the following dynamic reference: [%s]", Reference{SecretsManager, key})
	}
	secret, found := stores.Secret(strings.Join(segments[:idSegments], ":"), stage, versionID)
	switch {
	case !found:
		return "", apierr.Validation("Secrets Manager can't find the specified secret. " +
			"(Service: AWSSecretsManager; Status Code: 400; Error Code: ResourceNotFoundException; Proxy: null)")
	case jsonKey == "":
		return secret, nil
	case !gjson.Valid(secret):
		return "", apierr.Validation("Could not parse SecretString JSON")
	}
	value := gjson.Get(secret, gjson.Escape(jsonKey))
	if !value.Exists() {
		return "", apierr.Validation("Could not find a value associated with JSONKey in SecretString")
	}
	return value.String(), nil
}

// AllowsSecure reports whether AWS's User Guide lists a property as one that may hold an
// ssm-secure reference. The list is taken at the level of a resource's own properties.
func AllowsSecure(resourceType, property string) bool {
	switch resourceType + "/" + property {
	case "AWS::DirectoryService::MicrosoftAD/Password", "AWS::DirectoryService::SimpleAD/Password",
		"AWS::ElastiCache::ReplicationGroup/AuthToken", "AWS::IAM::User/LoginProfile",
		"AWS::KinesisFirehose::DeliveryStream/RedshiftDestinationConfiguration", "AWS::OpsWorks::App/AppSource",
		"AWS::OpsWorks::Stack/CustomCookbooksSource", "AWS::OpsWorks::Stack/RdsDbInstances",
		"AWS::RDS::DBCluster/MasterUserPassword", "AWS::RDS::DBInstance/MasterUserPassword",
		"AWS::Redshift::Cluster/MasterUserPassword":
		return true
	default:
		return false
	}
}
