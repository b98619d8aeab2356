package rebuild

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/recording/secrets"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

const (
	mask = "****"
	// A secret as long as longSecret is hidden wherever it occurs. A shorter one would be found
	// everywhere, so it is hidden only where it is a whole word of a reason.
	longSecret = 5
)

var (
	word          = lazyRegexp(`[\pL\pN]+`)
	passwordInURL = lazyRegexp(`(://[^\s:/@]*:)[^\s/@${}]+@`)
)

// hidden is the values that were taken out of templates and parameters, and that other text may quote.
type hidden struct {
	// long is longest first, since one may hold another.
	long  []string
	short map[string]bool
}

func (h *hidden) add(secret string) {
	if secret == "" {
		return
	}
	if len(secret) < longSecret {
		if h.short == nil {
			h.short = map[string]bool{}
		}
		h.short[secret] = true
		return
	}
	quoted := strconv.Quote(secret)
	for _, form := range []string{secret, quoted[1 : len(quoted)-1], url.QueryEscape(secret)} {
		if at, found := slices.BinarySearchFunc(h.long, form, longestFirst); !found {
			h.long = slices.Insert(h.long, at, form)
		}
	}
}

func longestFirst(a, b string) int {
	if len(a) != len(b) {
		return len(b) - len(a)
	}
	return strings.Compare(a, b)
}

func (h *hidden) hide(text string) string {
	for _, secret := range h.long {
		text = strings.ReplaceAll(text, secret, mask)
	}
	return secrets.Mask(passwordInURL().ReplaceAllString(text, "${1}"+mask+"@"), mask)
}

// hideInReason leaves alone the reasons that are always the same, which a target must give as they are.
func (h *hidden) hideInReason(reason string) string {
	if reason == events.Initiated || reason == events.Replacing || (events.Event{Reason: reason}).IsCancellation() {
		return reason
	}
	return word().ReplaceAllStringFunc(h.hide(reason), func(w string) string {
		if h.short[w] {
			return mask
		}
		return w
	})
}

// hideIn hides what is known to be secret in a template's values. It leaves alone the names that hold a template together.
func (h *hidden) hideIn(value any) any {
	switch value := value.(type) {
	case string:
		if whole := h.hide(value); !substitution().MatchString(value) || whole == value {
			return whole
		}
		return secrets.Mask(aroundVariables(value, h.hide), mask)
	case []any:
		for i := range value {
			value[i] = h.hideIn(value[i])
		}
	case object:
		for key, member := range value {
			list, _ := member.([]any)
			switch key {
			case "Type", "Ref", "Fn::GetAtt", "DependsOn", "Condition", "DeletionPolicy", "UpdateReplacePolicy":
			case "Fn::Equals": // a comparison with a masked value must come out as it did
				for i, operand := range list {
					if text, isText := operand.(string); isText && h.short[text] {
						list[i] = mask
					}
				}
				h.hideIn(list)
			case "Fn::If", "Fn::FindInMap":
				h.hideIn(list[min(1, len(list)):])
			default:
				value[key] = h.hideIn(member)
			}
		}
	}
	return value
}

// aroundVariables changes the text between the variables of an Fn::Sub.
func aroundVariables(text string, change func(string) string) string {
	var changed strings.Builder
	at := 0
	for _, variable := range substitution().FindAllStringIndex(text, -1) {
		changed.WriteString(change(text[at:variable[0]]) + text[variable[0]:variable[1]])
		at = variable[1]
	}
	return changed.String() + change(text[at:])
}
