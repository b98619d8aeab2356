package compose

import (
	"encoding/json"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/traffic"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// owner decides which calls a replay can make. It goes through them in order, and knows what exists by then.
type owner struct {
	*composer
	// made has the names and ids of all that the scenario makes. Those that are also in inherited were there
	// before the command, and the scenario makes copies of them.
	made, inherited map[string]bool
	uploaded        map[traffic.Object]bool
	// first sets up buckets and parameters. It goes before all else, since any template may name one.
	first, kept []*entry
	// outside has the buckets that first makes, whose configuration is not the originals'.
	outside map[string]bool
}

// keepOwn leaves only the calls about what the scenario itself makes, and adds steps that make what the command found.
func (c *composer) keepOwn() {
	o := &owner{composer: c, made: map[string]bool{}, inherited: map[string]bool{}, outside: map[string]bool{}, uploaded: map[traffic.Object]bool{}}
	for _, history := range c.Histories {
		for _, event := range events.History(history) {
			o.add(event.PhysicalID)
		}
	}
	o.setUpStacks()
	for _, e := range c.entries {
		o.setUpFor(e)
		if why := o.objection(e); why != "" {
			c.omit(e, why)
			continue
		}
		o.keep(e)
	}
	c.entries = slices.Concat(o.first, o.kept)
}

func (o *owner) add(id string) {
	o.made[id], o.made[lastPart(id)], o.made[events.StackName(id)] = true, true, true
}

func (o *owner) owns(id string) bool { return o.made[id] || o.made[lastPart(id)] }

func objectOf(input document) traffic.Object {
	return traffic.Object{Bucket: pattern.Text(input, "Bucket"), Key: pattern.Text(input, "Key")}
}

// objection says why a call cannot be replayed, if it cannot.
func (o *owner) objection(e *entry) string {
	const wasThere = "it is about something that the command did not make, and that a scenario cannot set up"
	subjects := e.subjects()
	switch name := e.name(); {
	case len(subjects) == 0 && !e.standsAlone():
		return "it is about the account as a whole"
	case e.service() == "sts" && e.failed() && !o.owns(pattern.Text(e.Input, "RoleArn")):
		return wasThere
	case o.outside[pattern.Text(e.Input, "Bucket")] && !isAboutContent(e):
		return wasThere
	case e.failed() || e.creates():
		return ""
	case (name == "GetObject" || name == "HeadObject") && !o.uploaded[objectOf(e.Input)]:
		return wasThere
	}
	for _, s := range subjects {
		// A delete succeeds on a stack or a change set that was never there.
		needNotExist := s.member == "ChangeSetName" && hasSuffix(e.name(), "CreateChangeSet", "DeleteChangeSet") || e.name() == "DeleteStack"
		if !o.owns(s.text) && (!needNotExist || isID(s.text)) {
			return wasThere
		}
	}
	return ""
}

func (o *owner) keep(e *entry) {
	o.kept = append(o.kept, e)
	o.dropOutsideRole(e)
	subjects := e.subjects()
	if e.creates() && !e.failed() {
		for _, s := range subjects {
			// A put may be of a parameter that is there, and an import into a stack that is.
			if version, isPut := e.Reply["Version"]; isPut && !o.made[s.text] {
				o.inherited[s.text] = version != json.Number("1")
			} else if !isPut && e.Input["ChangeSetType"] != "IMPORT" && e.name() != "CreateStackRefactor" {
				delete(o.inherited, s.text)
			}
			o.add(s.text)
		}
	}
	e.inherited = slices.ContainsFunc(subjects, func(s subject) bool { return o.inherited[s.text] })
	if e.failed() {
		return
	}
	switch e.name() {
	case "PutObject", "CopyObject":
		o.uploaded[objectOf(e.Input)] = true
	case "CreateChangeSet":
		o.add(pattern.Text(e.Input, "ChangeSetName"))
	case "ListObjects", "ListObjectsV2":
		listed, _ := pattern.Objects(e.Reply["Contents"])
		e.unchecked = slices.ContainsFunc(listed, func(object document) bool {
			return !o.uploaded[traffic.Object{Bucket: pattern.Text(e.Input, "Bucket"), Key: pattern.Text(object, "Key")}]
		})
	}
	o.learn(e)
}

// learn takes from a reply the ids of what the scenario has made.
func (o *owner) learn(e *entry) {
	transcript.EachText(e.Reply, func(member, text string) {
		handle := slices.Contains([]string{"ChangeSetId", "OperationId", "ExportName", "Identifier", "PhysicalResourceId"}, member)
		if handle || !e.OnlyReads() && e.service() != "sts" && hasSuffix(member, "Id", "Arn", "ARN", "Url", "Token") {
			o.add(text)
		}
	})
}

// dropOutsideRole has a stack deployed as the caller. To set up its role would be to make an administrator.
func (o *owner) dropOutsideRole(e *entry) {
	described, _ := pattern.Objects(e.Reply["Stacks"])
	for _, holder := range append(described, e.Input) {
		if role := pattern.Text(holder, "RoleARN"); e.service() == "cloudformation" && role != "" && !o.owns(role) {
			delete(holder, "RoleARN")
			o.note("The service role %s was there before the command, so the scenario deploys without it.", lastPart(role))
		}
	}
	if e.service() == "sts" && e.Input["RoleSessionName"] != nil { // tools put the user's name in it
		e.Input["RoleSessionName"], e.unchecked = "captured", true
	}
}
