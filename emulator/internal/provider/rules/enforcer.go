package rules

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
)

const customResourceType = "AWS::CloudFormation::CustomResource"

// Enforcer applies the rules in one region. Its zero value is ready.
type Enforcer struct{ notes map[provider.Key]*note }

// note is what the rules remember of a resource for as long as it exists.
type note struct {
	// declaredAs is the stack and logical id that it was made for.
	declaredAs [2]string
	// text is for the type's own rules: a function's last version, or the ARN of a database's secret.
	text string
}

// rulesFor gives every custom type the same rules.
func rulesFor(t *schema.Type) rules {
	if t.IsCustom() {
		return rulesOf(customResourceType)
	}
	return rulesOf(t.Name)
}

// start allocates, so it is called only once there is something to check. Most types have no rules.
func (e *Enforcer) start(r provider.Request) *check {
	c := &check{Request: r, enforcer: e}
	if r.Previous != nil {
		c.old = r.Current.Properties
	}
	return c
}

// Check returns why the service refuses a create or an update, before anything is changed.
func (e *Enforcer) Check(t *schema.Type, want provider.Request) error {
	if t.Private {
		return nil
	}
	r, violations, tagged := rulesFor(t), t.Violations(want.Properties), want.Has(t.TagProperty)
	if r.check == nil && r.checkSettings == nil && len(violations) == 0 && !tagged {
		return nil
	}
	c := e.start(want)
	if c.updating() && reflect.DeepEqual(c.old, c.Properties) { // as when a refused update is rolled back
		return nil
	}
	c.violate(violations...)
	if tagged {
		checkTags(c, t.TagProperty)
	}
	if err := c.run(r.check); err != nil || !c.updating() {
		return err
	}
	return c.run(r.checkSettings)
}

// CheckSettings returns why the service refuses the settings of a resource that was just created.
func (e *Enforcer) CheckSettings(t *schema.Type, want provider.Request) error {
	if rule := rulesFor(t).checkSettings; rule != nil {
		return e.start(want).run(rule)
	}
	return nil
}

// CheckDelete returns why the service refuses a delete.
func (e *Enforcer) CheckDelete(t *schema.Type, was provider.Request) error {
	return e.runOnCurrent(rulesFor(t).checkDelete, was)
}

// runOnCurrent runs a rule on the properties that a resource has now. It has none if it is gone, or if no stack made it.
func (e *Enforcer) runOnCurrent(rule func(*check), r provider.Request) error {
	if r.Properties = r.Current.Properties; rule == nil || r.Properties == nil {
		return nil
	}
	return e.start(r).run(rule)
}

// Made does what follows a create or an update.
func (e *Enforcer) Made(t *schema.Type, want provider.Request, made provider.Resource) error {
	r := rulesFor(t)
	if r.check == nil && r.made == nil {
		return nil
	}
	c := e.start(want)
	c.Identifier = cmp.Or(made.Identifier, made.PhysicalID)
	if e.notes == nil {
		e.notes = map[provider.Key]*note{}
	}
	at, before := provider.Key{Type: want.Type, ID: c.Identifier}, provider.Key{Type: want.Type, ID: want.Identifier}
	kept := cmp.Or(e.notes[before], &note{declaredAs: c.declaredAs()})
	delete(e.notes, before)
	if e.notes[at] = kept; r.made != nil {
		r.made(c, made)
	}
	return c.err
}

// Deleted does what follows a delete.
func (e *Enforcer) Deleted(t *schema.Type, was provider.Request) {
	_ = e.runOnCurrent(rulesFor(t).deleted, was) // It refuses nothing.
	delete(e.notes, provider.Key{Type: was.Type, ID: was.Identifier})
}

// checkTags applies the one rule that every service's tags share.
func checkTags(c *check, property string) {
	keys := texts(c.Properties, property+"/Key")
	for key := range c.Object(property) {
		keys = append(keys, key)
	}
	for _, key := range keys {
		c.refuse(tag.IsReserved(key) && !strings.HasPrefix(c.Type, "AWS::CloudFormation::"), "Tag keys beginning with aws: are reserved for system use.")
	}
}
