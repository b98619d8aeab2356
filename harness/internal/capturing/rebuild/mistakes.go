package rebuild

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// knownCauses are the failures of a stack itself that a scenario can bring about. Each is matched against
// a reason without its last sentence, such as "Rollback requested by user."
var knownCauses = []struct {
	reason func() *regexp.Regexp
	set    func(b *builder, s *stack, c *cause, parts []string)
}{
	{lazyRegexp(`^Attribute '(\S+)' does not exist()()$`), (*builder).unreadable},
	{lazyRegexp(`(?s)^Unable to retrieve (\S+) attribute for (\S+), with error message (.+)$`), (*builder).unreadable},
	{lazyRegexp(`^Export with name (\S+) is already exported by stack ([-\w]+)$`), (*builder).exportTaken},
	{lazyRegexp(`Cannot (delete|update) export (\S+) as it is in use by ([-\w, ]+)\.?$`), (*builder).exportInUse},
	{lazyRegexp(`^Export (\S+) cannot be (delete|update)d as it is in use by ([-\w, ]+)$`), (*builder).exportOnceInUse},
	{lazyRegexp(`^No export named (\S+) found$`), (*builder).exportMissing},
	{lazyRegexp(`^Validation failed with (\d{1,2}) error`), (*builder).invalid},
	{lazyRegexp(`^Parameter validation failed: parameter value (\S+) for parameter name (\w+) does not exist$`), (*builder).parameterAbsent},
	{lazyRegexp(`^Parameter validation failed: assertion error: (.+)$`), (*builder).ruleBroken},
	{lazyRegexp(`^(?:Only the resources failed during .*|(Nested) stacks could not be skipped|Stack \[([-\w]+)\] does not exist)$`), (*builder).badSkip},
}

// from makes an edit of the failing operation's template, and of later ones.
func (c *cause) from(edit func(document)) {
	first := c.operation
	c.edit = func(t document, operation int) {
		if operation >= first {
			edit(t)
		}
	}
}

func (b *builder) unreadable(s *stack, c *cause, parts []string) {
	attribute, typeName, message := parts[0], parts[1], parts[2]
	var owner *resource
	for _, r := range s.resources {
		if !r.isStack() && r.declaredIn(c.operation) && (typeName == "" || r.typeName == typeName) {
			owner = r
		}
	}
	if owner == nil {
		owner = s.resource("Unreadable", cmp.Or(typeName, unknownType))
	}
	b.infer("An output that reads %s.%s stands for the one that could not be read.", owner.id, attribute)
	c.fault = &fault.Rule{LogicalID: s.path + "/" + owner.id, Action: fault.Read, Attribute: attribute, Message: message}
	c.from(func(t document) {
		t.section("Outputs")["Unreadable"] = object{"Value": object{"Fn::GetAtt": []any{owner.id, attribute}}}
	})
}

func export(name, value string) object {
	return object{"Value": value, "Export": object{"Name": name + suffixMark}}
}

// withSuffixes gives the pattern of a reason in which some names have the play's suffix.
func withSuffixes(reason string, names []string) string {
	words := strings.Split(reason, " ")
	for i, word := range words {
		name := strings.TrimRight(word, ".,")
		if words[i] = pattern.Quote(word); slices.Contains(names, name) {
			words[i] = pattern.Quote(name) + "%{suffix}" + word[len(name):]
		}
	}
	return strings.Join(words, " ")
}

func (b *builder) exportTaken(_ *stack, c *cause, parts []string) {
	name, holder := parts[0], parts[1]
	t := document{}
	t.section("Outputs")["Taken"] = export(name, "first")
	b.neighbours = append(b.neighbours, neighbour{name: holder, template: t, first: true})
	b.infer("The stack %s is made up, and only exports %s.", holder, name)
	c.suffixed = []string{name, holder}
	c.from(func(t document) { t.section("Outputs")["Taken"] = export(name, "second") })
}

func (b *builder) exportOnceInUse(s *stack, c *cause, parts []string) {
	b.exportInUse(s, c, []string{parts[1], parts[0], parts[2]})
}

func (b *builder) exportInUse(_ *stack, c *cause, parts []string) {
	dropped, name := parts[0] == "delete", parts[1]
	importers := strings.Fields(strings.NewReplacer(",", " ", " and ", " ").Replace(parts[2]))
	for _, importer := range importers {
		t := document{}
		t.section("Outputs")["Imported"] = object{"Value": object{"Fn::ImportValue": name + suffixMark}}
		b.neighbours = append(b.neighbours, neighbour{name: importer, template: t})
		b.infer("The stack %s is made up, and only imports %s.", importer, name)
	}
	c.suffixed = append([]string{name}, importers...)
	failing := c.operation
	c.edit = func(t document, operation int) {
		if operation < failing || !dropped {
			t.section("Outputs")["InUse"] = export(name, strconv.FormatBool(operation < failing))
		}
	}
}

func (b *builder) exportMissing(_ *stack, c *cause, parts []string) {
	b.needRealResources()
	c.from(func(t document) {
		t.section("Outputs")["Imported"] = object{"Value": object{"Fn::ImportValue": parts[0]}}
	})
}

func (b *builder) invalid(_ *stack, c *cause, parts []string) {
	b.needRealResources()
	count, _ := strconv.Atoi(parts[0])
	c.from(func(t document) {
		for i := range count {
			t.section("Resources")["Invalid"+strconv.Itoa(i+1)] = object{"Type": "AWS::SNS::Topic", "Properties": object{"NoSuchProperty": true}}
		}
	})
}

func (b *builder) parameterAbsent(_ *stack, c *cause, parts []string) {
	b.needRealResources()
	c.from(func(t document) {
		t.section("Parameters")[parts[1]] = object{"Type": "AWS::SSM::Parameter::Name", "Default": parts[0]}
	})
}

func (b *builder) ruleBroken(_ *stack, c *cause, parts []string) {
	b.needRealResources()
	c.from(func(t document) {
		t.section("Parameters")["Given"] = object{"Type": "String", "Default": "wrong"}
		t.section("Rules")["Broken"] = object{"Assertions": []any{
			object{"Assert": object{"Fn::Equals": []any{object{"Ref": "Given"}, "right"}}, "AssertDescription": parts[0]},
		}}
	})
}

func (b *builder) badSkip(s *stack, c *cause, parts []string) {
	isStuckStack := func(r *resource) bool {
		return r.isStack() && r.find(func(w *work) bool { return isRestore(w) && w.wentWrong() }) != nil
	}
	switch stuck := slices.IndexFunc(s.resources, isStuckStack); {
	case parts[0] != "" && stuck >= 0:
		c.skip = s.resources[stuck].id
	case parts[1] != "":
		c.skip = parts[1] + ".Resource"
	default:
		c.skip = s.resource("NeverFailed", unknownType).id
	}
	b.infer("The history does not say what the user asked to skip. %s stands for it.", c.skip)
}

func (b *builder) needRealResources() {
	b.realResources = true
	b.infer("The stack failed before it touched a resource, so its template is made up and holds only a mistake of that kind.")
}
