package sample

import (
	"maps"
	"strconv"

	. "github.com/cfn-parity/cfn-parity/fixtures"
)

// Shown is a topic with a display name, which changes in place.
func Shown(displayName any) Resource { return Topic().Prop("DisplayName", displayName) }

// Strings declares parameters of type String that have no default.
func Strings(names ...string) Map {
	declared := Map{}
	for _, name := range names {
		declared[name] = Map{"Type": "String"}
	}
	return declared
}

// Outputs is an Outputs section with these values, by key.
func Outputs(values Map) Map {
	outputs := Map{}
	for key, value := range values {
		outputs[key] = Map{"Value": value}
	}
	return outputs
}

// Idle gives the template a resource that does nothing, since it must have one.
func Idle(sections Sections) Sections {
	return Plus(sections, Sections{"Resources": Resources{"Idle": Handle()}})
}

// Plus gives the template with some sections added or replaced.
func Plus(template, sections Sections) Sections {
	sum := Sections{}
	maps.Copy(sum, template)
	maps.Copy(sum, sections)
	return sum
}

// Echo declares the parameter Input, and outputs a value as Result.
func Echo(input Map, result any) Sections {
	return Idle(Sections{"Parameters": Map{"Input": input}, "Outputs": Outputs(Map{"Result": result})})
}

// Handles gives so many resources that do nothing: Handle0, Handle1 and so on.
func Handles(count int) Resources {
	handles := Resources{}
	for i := range count {
		handles["Handle"+strconv.Itoa(i)] = Handle()
	}
	return handles
}

// Exported is an Outputs section that exports a value, under the key Shared.
func Exported(name, value any) Map {
	return Map{"Shared": Map{"Value": value, "Export": Map{"Name": name}}}
}

// Exporting is a template of some resources that exports a value.
func Exporting(resources Resources, name, value any) Sections {
	return Sections{"Resources": resources, "Outputs": Exported(name, value)}
}
