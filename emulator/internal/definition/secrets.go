package definition

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/dynamicref"
)

// withSecrets reads the secrets that the properties refer to.
func (r Resolved) withSecrets(world World) (Resolved, error) {
	r.secrets = slices.Clone(r.secrets)
	readSecret := lookUp(func(reference dynamicref.Reference) (string, error) {
		secret, err := reference.Read(world)
		r.secrets = append(r.secrets, secret)
		return secret, err
	})
	properties, err := replaceReferences(r.Properties, readSecret.limited())
	r.Properties, _ = properties.(map[string]any)
	return r, err
}

// Redact masks the resource's secrets in a message, since a refusal may quote the value that it refuses.
func (r Resolved) Redact(message string) string {
	var pairs []string
	// The longest goes first, or one that begins with another would show its end.
	for _, secret := range slices.SortedFunc(slices.Values(r.secrets), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if secret != "" {
			pairs = append(pairs, secret, mask)
		}
	}
	return strings.NewReplacer(pairs...).Replace(message)
}

// texts returns the forms in which a parameter's value can show: whole, and item by item.
func (p *parameter) texts() []string {
	texts := []string{p.given}
	items, isList := p.value.([]any)
	if !isList {
		items = []any{p.value}
	}
	for _, item := range items {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}
