package rules

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::StepFunctions::StateMachine", func() rules {
	return rules{
		values: Values{
			"StateMachineName":       "${LogicalID}-${alnum:12}",
			"Name":                   "${StateMachineName}",
			"Arn":                    "${arn:states}stateMachine:${StateMachineName}",
			"StateMachineRevisionId": "${is:revision,1}INITIAL || ${hex:31}${revision}",
		},
		check: checkStateMachine,
	}
})

// checkStateMachine follows CreateStateMachine: name, definition, roleArn, loggingConfiguration.
func checkStateMachine(c *check) {
	c.refuse(strings.ContainsAny(c.Text("StateMachineName"), " \t\n<>{}[]?*\"#%\\^|~`$&,;:/"), "Invalid Name: '%s'", c.Text("StateMachineName"))
	for _, role := range texts(c.Properties, "RoleArn") {
		c.refuse(parseARN(role).Service != "iam", "Invalid Arn: '%s'", role)
	}
	sources := countGiven(c.Properties, "Definition", "DefinitionString", "DefinitionS3Location")
	c.invalidRequest(sources == 0, "Invalid request provided: Property validation failed. Please provide either [DefinitionString], [DefinitionS3Location] or [Definition].")
	c.invalidRequest(sources > 1, "Invalid request provided: Property validation failed. Please use one of [DefinitionString], [DefinitionS3Location] or [Definition].")
	if location := c.Object("DefinitionS3Location"); location != nil {
		c.refuse(c.missingObject(location.Text("Bucket"), location.Text("Key"), location.Text("Version")) != "", "The specified key does not exist.")
	}
	if written := cmp.Or(c.Document("Definition"), c.Text("DefinitionString")); written != "" {
		checkDefinition(c, written)
	}
	// Recalled: only to set up logging does the service assume the role at once.
	if logging := c.Object("LoggingConfiguration"); differ(logging.Text("Level"), "OFF") {
		c.refuse(len(logging.Objects("Destinations")) != 1, "Invalid Logging Configuration: Must specify exactly one Log Destination.")
		c.assumes("RoleArn", "states", "Neither the global service principal states.amazonaws.com, nor the regional one is authorized to assume the provided role.")
	}
}

// maxDefinition is CreateStateMachine's limit on a definition.
const maxDefinition = 1 << 20

var substitution = lazyPattern(`\$\{[^{}]+\}`)

// substitute fills in a definition's ${name} placeholders, and those that their values bring in.
// It gives up once the text is too long, since a few substitutions can multiply it many times over.
func substitute(definition string, values provider.Properties) (filled string, fits bool) {
	const maxRounds = 10 // ends a cycle
	for range maxRounds {
		size := len(definition)
		filled = substitution().ReplaceAllStringFunc(definition, func(placeholder string) string {
			name := placeholder[len("${") : len(placeholder)-len("}")]
			if size > maxDefinition || !values.Has(name) {
				return placeholder
			}
			value := values.Document(name)
			size += len(value) - len(placeholder)
			return value
		})
		if filled == definition || size > maxDefinition {
			break
		}
		definition = filled
	}
	return filled, len(filled) <= maxDefinition
}

func checkDefinition(c *check, written string) {
	written, fits := substitute(written, c.Object("DefinitionSubstitutions"))
	if !fits {
		c.refuse(true, "1 validation error detected: Value at 'definition' failed to satisfy constraint: Member must have length less than or equal to %d", maxDefinition)
		return
	}
	m := machine{names: map[string]bool{}, express: c.Text("StateMachineType") == "EXPRESS"}
	var definition map[string]any
	if json.Unmarshal([]byte(written), &definition) != nil {
		m.invalid(true, "INVALID_JSON_DESCRIPTION", "The definition is not a JSON object", "/")
	} else {
		m.language, _ = definition["QueryLanguage"].(string)
		m.checkFlow(definition, "")
	}
	const mostShown = 100
	c.refuse(m.problems != nil, "Invalid State Machine Definition: '%s'", strings.Join(m.problems[:min(len(m.problems), mostShown)], ", "))
}
