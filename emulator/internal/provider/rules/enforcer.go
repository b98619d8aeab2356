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

func (e *Enforcer) start(t *schema.Type, r provider.Request) (*check, rules) {
	c := &check{Request: r, enforcer: e}
	if r.Previous != nil {
		c.old = r.Current.Properties
	}
	if t.IsCustom() {
		return c, rulesOf(customResourceType)
	}
	return c, rulesOf(r.Type)
}

// Check returns why the service refuses a create or an update, before anything is changed.
func (e *Enforcer) Check(t *schema.Type, want provider.Request) error {
	c, r := e.start(t, want)
	if t.Private || c.updating() && reflect.DeepEqual(c.old, c.Properties) { // as when a refused update is rolled back
		return nil
	}
	c.violate(t.Violations(want.Properties)...)
	if t.TagProperty != "" {
		checkTags(c, t.TagProperty)
	}
	if err := c.run(r.check); err != nil || !c.updating() {
		return err
	}
	return c.run(r.checkSettings)
}

// CheckSettings returns why the service refuses the settings of a resource that was just created.
func (e *Enforcer) CheckSettings(t *schema.Type, want provider.Request) error {
	c, r := e.start(t, want)
	return c.run(r.checkSettings)
}

// CheckDelete returns why the service refuses a delete.
func (e *Enforcer) CheckDelete(t *schema.Type, was provider.Request) error {
	c, r := e.start(t, was)
	if c.Properties = was.Current.Properties; c.Properties == nil { // it is gone, or no stack made it
		return nil
	}
	return c.run(r.checkDelete)
}

// Made does what follows a create or an update.
func (e *Enforcer) Made(t *schema.Type, want provider.Request, made provider.Resource) error {
	c, r := e.start(t, want)
	if r.check == nil && r.made == nil {
		return nil
	}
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
	if c, r := e.start(t, was); was.Current.Properties != nil {
		c.Properties = was.Current.Properties
		_ = c.run(r.deleted) // It refuses nothing.
	}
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
