package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// machine checks a definition in the Amazon States Language: its structure and
// transitions, but not the grammar of its paths or expressions. The wording follows
// aws-cloudformation/cfn-lint#4073, #4074 and #4077.
type machine struct {
	// names are unique in the whole definition, branches included.
	names    map[string]bool
	problems []string
	// language is that of the states that name none.
	language string
	express  bool
}

// stateFields lists what each type of state may have, besides what every state may.
func stateFields(stateType string) (fields string, known bool) {
	const flow, work = " InputPath OutputPath Output Assign", " Next End Parameters Arguments ResultPath ResultSelector Retry Catch"
	switch stateType {
	case "Task":
		return "Resource Credentials TimeoutSeconds TimeoutSecondsPath HeartbeatSeconds HeartbeatSecondsPath" + flow + work, true
	case "Parallel":
		return "Branches" + flow + work, true
	case "Map":
		return "Iterator ItemProcessor ItemsPath Items ItemSelector ItemReader ItemBatcher ResultWriter Label MaxConcurrency MaxConcurrencyPath " +
			"ToleratedFailureCount ToleratedFailureCountPath ToleratedFailurePercentage ToleratedFailurePercentagePath" + flow + work, true
	case "Pass":
		return "Next End Result ResultPath Parameters" + flow, true
	case "Wait":
		return "Next End Seconds SecondsPath Timestamp TimestampPath" + flow, true
	case "Choice":
		return "Choices Default" + flow, true
	case "Succeed":
		return "InputPath OutputPath Output", true
	}
	return "Error ErrorPath Cause CausePath", stateType == "Fail"
}

func (m *machine) invalid(condition bool, code, message, at string) {
	if condition {
		m.problems = append(m.problems, code+": "+message+" at "+at)
	}
}

func (m *machine) malformed(condition bool, message, at string) {
	m.invalid(condition, "SCHEMA_VALIDATION_FAILED", message, at)
}

// checkFlow checks a whole definition, a branch of a Parallel state, or a Map state's processor.
func (m *machine) checkFlow(flow provider.Properties, at string) {
	states := flow.Object("States")
	if !flow.Has("StartAt") || len(states) == 0 {
		m.malformed(true, "These fields are required: [StartAt, States]", at+"/")
		return
	}
	names, reached, ends := slices.Sorted(maps.Keys(states)), map[string]bool{}, false
	reach := func(target, from string) {
		reached[target] = true
		m.invalid(!states.Has(target), "MISSING_TRANSITION_TARGET", "Missing 'Next' target: "+target, from)
	}
	reach(flow.Text("StartAt"), at+"/StartAt")
	for _, name := range names {
		state, here := states.Object(name), at+"/States/"+name
		m.invalid(m.names[name], "DUPLICATE_STATE_NAME", "Duplicate State name: "+name, here)
		m.invalid(utf8.RuneCountInString(name) > 80, "INVALID_STATE_NAME", "Invalid State Name: State exceeds the 80-character limit set by the service.", here)
		m.names[name] = true
		m.checkState(state, here)
		for _, path := range []string{"Next", "Default", "Choices/Next", "Catch/Next"} {
			for _, target := range texts(state, path) {
				reach(target, here+"/"+path)
			}
		}
		ends = ends || isEnd(state) || oneOf(state.Text("Type"), "Succeed", "Fail")
	}
	for _, name := range names {
		m.invalid(!reached[name], "MISSING_TRANSITION_TARGET", `State "`+name+`" is not reachable.`, at+"/States/"+name)
	}
	m.invalid(!ends, "MISSING_END_STATE", "Workflow has no terminal state", "null")
}

// isEnd reads End as JSON has it, and as text, which is how a Definition's values arrive.
func isEnd(state provider.Properties) bool { return state["End"] == true || state.Flag("End") }

func (m *machine) checkState(state provider.Properties, at string) {
	stateType := state.Text("Type")
	fields, known := stateFields(stateType)
	if !known {
		m.malformed(true, "Value is not a valid state type: "+stateType, at+"/Type")
		return
	}
	allowed := strings.Fields("Type Comment QueryLanguage " + fields)
	for _, field := range slices.Sorted(maps.Keys(state)) {
		m.malformed(!slices.Contains(allowed, field), "Field '"+field+"' is not supported", at)
	}
	m.malformed(slices.Contains(allowed, "Next") && state.Has("Next") == isEnd(state), "Exactly one of these fields is required: [Next, End]", at)
	m.checkLanguage(state, at)
	switch stateType {
	case "Task":
		m.malformed(!strings.HasPrefix(state.Text("Resource"), "arn:"), "Value is not a valid resource ARN", at+"/Resource")
		// Recalled.
		m.malformed(m.express && matches(`arn:[^:]+:states:::.+\.(sync(:2)?|waitForTaskToken)`, state.Text("Resource")),
			"Express state machine does not support this service integration", at+"/Resource")
	case "Wait":
		m.malformed(countGiven(state, "Seconds", "SecondsPath", "Timestamp", "TimestampPath") != 1, "Exactly one of these fields is required: [Seconds, SecondsPath, Timestamp, TimestampPath]", at)
	case "Choice":
		m.malformed(!has(state, "Choices") || len(texts(state, "Choices/Next")) < len(state.Objects("Choices")), "These fields are required: [Choices, Next]", at)
	case "Parallel":
		m.malformed(!has(state, "Branches"), "These fields are required: [Branches]", at)
	case "Map":
		m.malformed(countGiven(state, "Iterator", "ItemProcessor") != 1, "Exactly one of these fields is required: [ItemProcessor, Iterator]", at)
	}
	for _, field := range []string{"Branches", "Iterator", "ItemProcessor"} {
		for _, flow := range objects(state, field) {
			m.checkFlow(flow, at+"/"+field)
		}
	}
	m.checkHandlers(state.Objects("Retry"), at+"/Retry")
	m.checkHandlers(state.Objects("Catch"), at+"/Catch")
	m.checkPayload(state.Object("Parameters"), at+"/Parameters")
}

// checkLanguage is recalled: each query language has fields of its own, and a path starts with $.
func (m *machine) checkLanguage(state provider.Properties, at string) {
	language := cmp.Or(state.Text("QueryLanguage"), m.language, "JSONPath")
	for _, field := range slices.Sorted(maps.Keys(state)) {
		isPath := strings.HasSuffix(field, "Path")
		foreign := language == "JSONata" && (isPath || oneOf(field, "Parameters", "ResultSelector")) || language == "JSONPath" && oneOf(field, "Arguments", "Output", "Items")
		m.malformed(foreign, "The QueryLanguage is set to '"+language+"', but field '"+field+"' is not supported for it", at)
		m.malformed(isPath && !matches(`(?s)\s*(\$.*|States\..*)?`, state.Text(field)), "Value is not a Reference Path", at+"/"+field)
	}
}

func (m *machine) checkHandlers(handlers []provider.Properties, at string) {
	for i, handler := range handlers {
		names := handler.Texts("ErrorEquals")
		m.malformed(len(names) == 0, "These fields are required: [ErrorEquals]", at)
		m.malformed(slices.Contains(names, "States.ALL") && (len(names) > 1 || i < len(handlers)-1), "States.ALL must appear alone and at end of list", at)
	}
}

func (m *machine) checkPayload(payload provider.Properties, at string) {
	for _, key := range slices.Sorted(maps.Keys(payload)) {
		value := strings.TrimSpace(payload.Text(key))
		m.malformed(strings.HasSuffix(key, ".$") && !strings.HasPrefix(value, "$") && !strings.HasPrefix(value, "States."),
			"The value for the field '"+key+"' must be a valid JSONPath or a valid intrinsic function call", at)
		m.checkPayload(payload.Object(key), at)
	}
}
