package compose

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/rebuild"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// noEcho is what CloudFormation shows for such a parameter.
const noEcho = "****"

// finder learns which values are secret.
type finder struct {
	*hider
	// names are of the parameters, CloudFormation's and SSM's, that hold a secret whatever they are called.
	names map[string]bool
	// inReply says that what is found now came from the target.
	inReply bool
}

// hideSecrets puts a stand-in in the place of each secret, so that the calls still work and still
// differ where the secrets did. It gives a function that does the same for any other text.
func (c *composer) hideSecrets(credentials aws.Credentials) (hide func(string) string) {
	f := &finder{hider: newHider(c.templates())}
	var literals []string
	literals, f.names = rebuild.FindSecrets(f.templates.documents)
	for _, call := range c.Calls {
		for _, parameter := range objectsIn(call.Reply) {
			if parameter["ParameterValue"] == noEcho {
				f.names[pattern.Text(parameter, "ParameterKey")] = true
			}
		}
	}
	f.inTemplates(literals)
	for _, e := range c.entries {
		if e.setUp {
			f.walk(e.Input)
		}
	}
	// Calls that were left out count too, since what one of them read may be sent in another.
	for _, call := range c.Calls {
		f.inReply = false
		f.walk(call.Input)
		f.inReply = true
		f.walk(call.Reply)
	}
	for _, value := range []string{credentials.AccessKeyID, credentials.SecretAccessKey, credentials.SessionToken} {
		if len(value) >= longSecret {
			f.add(value, "", false)
		}
	}
	hideIn := f.compile()
	c.changeTexts(hideIn)
	c.changeKeys(f.long.Replace)
	if f.used {
		c.note("Secrets are replaced by stand-ins, such as %s1.", givenSecret)
	}
	return func(text string) string { return c.withoutAccount(hideIn("", text)) }
}

func (c *composer) withoutAccount(text string) string {
	return strings.ReplaceAll(text, c.Identity.Account, "ACCOUNT")
}

var assignment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\w.-]+)["']?[ \t]*[:=][ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"',;&{\[]+))`)
})

func (f *finder) inTemplates(literals []string) {
	for _, name := range slices.Sorted(maps.Keys(f.names)) {
		for _, declaration := range f.templates.declared[name] {
			if declaration.Default != nil {
				f.secret(*declaration.Default, name)
			}
		}
	}
	for _, literal := range literals {
		// The pieces that an ARN or a dynamic reference is joined from only point to a secret.
		if !strings.HasPrefix(literal, ":") && !strings.Contains(literal, "}}") {
			f.secret(literal, "")
		}
	}
	for _, text := range slices.Sorted(maps.Keys(f.templates.texts)) {
		if f.templates.texts[text] {
			continue
		}
		for _, match := range assignment().FindAllStringSubmatch(text, -1) { // a file of settings, or a script
			if isSecretName(match[1]) {
				f.secret(match[2]+match[3]+match[4], "")
			}
		}
	}
}

// isSecretName leaves out the tokens by which the APIs page, and recognise a repeated request.
func isSecretName(name string) bool {
	return rebuild.IsSecretName(name) && !hasSuffix(name, "NextToken", "nextToken", "RequestToken", "ClientToken", "ContinuationToken", "RegistrationToken") ||
		name == "SecretBinary" || name == "AccessKeyId"
}

// walk finds the members that are named like secrets, and the values of pairs whose key is.
func (f *finder) walk(value any) {
	for _, object := range objectsIn(value) {
		name := ""
		for _, member := range []string{"ParameterKey", "OutputKey", "Key", "Name", "name"} {
			name += pattern.Text(object, member)
		}
		if object["Type"] == "SecureString" {
			f.names[name] = true
		}
		for _, member := range slices.Sorted(maps.Keys(object)) {
			text, isScalar := template.Text(object[member])
			if attribute, _ := object[member].(document); len(attribute) == 1 && attribute["S"] != nil { // of an item in DynamoDB
				text, isScalar = template.Text(attribute["S"])
			}
			switch {
			case !isScalar || holdsTemplate(member):
			case isSecretName(member):
				f.secret(text, "")
			case hasSuffix(member, "Value", "value") && name != "" && (f.names[name] || isSecretName(name)):
				f.secret(text, pattern.Text(object, "ParameterKey"))
			case strings.HasPrefix(text, "{"):
				inner, _ := sdkcall.ParseJSON([]byte(text))
				f.walk(inner)
			}
		}
	}
}

// secret notes one. Of a JSON document or a list it notes the parts, so that a stand-in has the same form.
func (f *finder) secret(text, parameter string) {
	if parsed, _ := sdkcall.ParseJSON([]byte(text)); strings.HasPrefix(text, "{") && parsed != nil {
		f.leaves(parsed)
		return
	}
	declared := f.templates.declared[parameter]
	if len(declared) > 0 && declared[0].IsList() && strings.Contains(text, ",") {
		for item := range strings.SplitSeq(text, ",") {
			f.secret(strings.TrimSpace(item), parameter)
		}
		return
	}
	pointer := strings.HasPrefix(text, "arn:") || strings.Contains(text, "{{resolve:")
	if !pointer && !slices.Contains([]string{"", "true", "false", noEcho}, strings.ToLower(text)) {
		f.add(text, parameter, f.inReply)
	}
}

func (f *finder) leaves(value any) {
	switch value := value.(type) {
	case string:
		f.secret(value, "")
	case json.Number:
		f.secret(value.String(), "")
	case []any:
		for _, element := range value {
			f.leaves(element)
		}
	case document:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			f.leaves(value[key])
		}
	}
}
