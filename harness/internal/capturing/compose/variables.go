package compose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/normalise"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// A source is where a replay can find a value that the target made up.
type source struct {
	// step's reply has it at path. With no step, the stack's resource has it as its id.
	step           *scenariofile.Step
	path           string
	stack, logical string
	variable       string
}

// variables turns into variables what would be different in a replay.
type variables struct {
	*writer
	sources map[string]*source
	madeUp  *replacer
	// said has the words of the inputs so far. A value that has only such words was not made up by the target.
	said  map[string]bool
	count map[string]int
	// anywhere puts in the variables for where a play runs. inTemplate leaves alone a region that stands
	// by itself, as in a mapping.
	anywhere, inTemplate *strings.Replacer
}

func newVariables(w *writer) *variables {
	v := &variables{writer: w, sources: map[string]*source{}, madeUp: newReplacer(), said: map[string]bool{}, count: map[string]int{}}
	account, region, suffix := w.Identity.Account, w.Identity.Region, normalise.URLSuffix(w.Identity.Partition)
	pairs := []string{
		"." + region + "." + suffix, ".%{region}.%{urlSuffix}", ".s3." + suffix, ".s3.%{urlSuffix}", "//s3." + suffix, "//s3.%{urlSuffix}",
		account + "-" + region, "%{account}-%{region}", region + "-" + account, "%{region}-%{account}",
		"%{account}-" + region, "%{account}-%{region}", ":" + region + ":", ":%{region}:", "." + region + ".", ".%{region}.",
		"arn:" + w.Identity.Partition + ":", "arn:%{partition}:", account, "%{account}",
	}
	for i, uid := range w.uids {
		pairs = append(pairs, uid, "%{uid"+strconv.Itoa(i+1)+"}")
	}
	v.inTemplate, v.anywhere = strings.NewReplacer(pairs...), strings.NewReplacer(append(pairs, region, "%{region}")...)
	v.hear(strings.Join([]string{account, region, w.Identity.Partition}, " "))
	v.learnResources()
	return v
}

// learnResources is for an id that the command had from a poll, or from before it ran.
func (v *variables) learnResources() {
	learn := func(resource any) {
		if e := events.Of(resource); e.PhysicalID != "" && !e.IsOwn() && len(lastPart(e.PhysicalID)) >= minMadeUp {
			for _, id := range []string{e.PhysicalID, events.StackName(e.PhysicalID)} { // the id will do for a nested stack's name
				v.sources[id] = &source{stack: e.StackID, logical: e.LogicalID}
				v.madeUp.add(id, "")
			}
		}
	}
	for _, earlier := range v.Earlier {
		for _, resource := range earlier.Resources {
			learn(resource)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(v.Histories)) {
		for _, event := range v.Histories[id] {
			learn(event)
		}
	}
}

func (v *variables) hear(input any) {
	transcript.EachText(input, func(_, text string) {
		for _, word := range words(text) {
			v.said[word] = true
		}
	})
}

// minMadeUp is the length below which a value is more likely a word than an id.
const minMadeUp = 8

// isMadeUp is true of any URL, whose host is the target's.
func (v *variables) isMadeUp(text string) bool {
	for _, word := range words(text) {
		if !v.said[word] {
			return true
		}
	}
	return strings.HasPrefix(text, "http") && strings.Contains(text, "/"+v.Identity.Account+"/")
}

// learn notes where a step's reply has values that a later input may use.
func (v *variables) learn(step *scenariofile.Step, value any, member, path string) {
	switch value := value.(type) {
	case string:
		looksLikeID := hasSuffix(member, "Id", "Arn", "ARN", "Url", "Token", "Handle", "Identifier", "Value", "StackName") && member != "LogicalResourceId" &&
			len(value) >= minMadeUp && !strings.ContainsAny(value, " \n")
		if known := v.sources[value]; (looksLikeID || strings.HasPrefix(value, generatedSecret)) && (known == nil || known.step == nil) && v.isMadeUp(value) {
			v.sources[value] = &source{step: step, path: path}
			v.madeUp.add(value, "")
		}
	case []any:
		for i, element := range value {
			v.learn(step, element, member, path+"."+v.selector(element, i))
		}
	case document:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if !strings.ContainsAny(key, `.*?|#@\`) && key != "StackEvents" && key != "OperationEvents" { // one resource has several ids in those
				v.learn(step, value[key], key, strings.TrimPrefix(path+"."+key, "."))
			}
		}
	}
}

// selector picks an element by its name where it has one, since another target may list them in another order.
func (v *variables) selector(element any, index int) string {
	for _, key := range []string{"OutputKey", "ParameterKey", "LogicalResourceId", "ResourceChange.LogicalResourceId", "ChangeSetName", "Key", "Name"} {
		object, _ := element.(document)
		if name, isText := pattern.Select(object, key).(string); isText && v.anywhere.Replace(name) == name && v.sources[name] == nil {
			return fmt.Sprintf("#(%s==%q)", key, name)
		}
	}
	return strconv.Itoa(index)
}

// text gives a member of an input as the file has it, and reports whether that differs from play to play.
func (v *variables) text(member, text string) (converted string, unique bool) {
	places := v.anywhere
	if holdsTemplate(member) {
		places = v.inTemplate
	}
	literal := func(text string) string { return places.Replace(pattern.Quote(text)) }
	if member == "LogicalResourceId" { // some resources have it as their id too
		return literal(text), false
	}
	converted = v.madeUp.rewrite(text, func(found string) string {
		from := v.sources[found]
		// What no reply has given may be a name that is being chosen here, and not an id that is passed on.
		chosen := from.step == nil && (holdsTemplate(member) || strings.HasSuffix(member, "Value") || !v.isMadeUp(found) || !v.exists(from.stack))
		// Inside other text, what looks like a word is taken for one.
		if chosen || found != text && !strings.ContainsAny(found, "0123456789-") {
			return literal(found)
		}
		unique = true
		return "%{" + v.save(found, from) + "}"
	}, literal)
	return converted, unique || strings.Contains(converted, "%{uid")
}

// exists reports whether the steps so far have made a stack, or the one that it is nested in. Until
// then none of its resources has an id, though one may come to be named as something else is.
func (v *variables) exists(stackID string) bool {
	const deepest = 100
	from := v.sources[stackID]
	for depth := 0; from != nil && from.step == nil && depth < deepest; depth++ {
		from = v.sources[from.stack]
	}
	return from != nil && from.step != nil
}

// save has a value saved by the step that gets it, and gives its variable.
func (v *variables) save(value string, from *source) string {
	if from.variable != "" {
		return from.variable
	}
	if from.step == nil {
		from.path = "StackResourceDetail.PhysicalResourceId"
		from.step = v.call(setUp("cloudformation.DescribeStackResource", document{"StackName": from.stack, "LogicalResourceId": from.logical},
			document{"StackResourceDetail": document{"PhysicalResourceId": value}}))
		v.sources[value] = from
	}
	member := from.path[strings.LastIndex(from.path, ".")+1:]
	if from.step.Call == "cloudformation.CreateChangeSet" && member == "Id" {
		member = "ChangeSetId"
	}
	member = cmp.Or(strings.Map(func(r rune) rune {
		if r >= 'A' && r <= 'z' && isWordByte(byte(r)) {
			return r
		}
		return -1
	}, member), "Value")
	v.count[member]++
	if from.variable = member + strconv.Itoa(v.count[member]); from.step.Save == nil {
		from.step.Save = map[string]string{}
	}
	from.step.Save[from.variable] = from.path
	return from.variable
}
