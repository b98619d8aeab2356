package compose

import (
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/traffic"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/secrets"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// The prefixes of the values that replace secrets. A generated secret is one that the target made up, and
// it matches anything in a reply.
const (
	givenSecret     = "MaskedSecret"
	generatedSecret = "GeneratedSecret"
	// unknownSecret is for a value that nobody gave, until it gets its stand-in like any other.
	unknownSecret = "unknown-value-of-"
)

// A secret as long as longSecret is replaced wherever it occurs. One as long as wordSecret is replaced
// where it is a whole word. A shorter one is replaced only where a value is, or a message may quote one.
const (
	longSecret = 8
	wordSecret = 5
)

// hider has the stand-in for each secret.
type hider struct {
	templates *templates
	standIns  map[string]string
	long      *strings.Replacer
	// used says that some text has been changed.
	used bool
}

func newHider(t *templates) *hider { return &hider{templates: t, standIns: map[string]string{}} }

func (h *hider) add(secret, parameter string, generated bool) {
	if h.standIns[secret] != "" {
		return
	}
	number := len(h.standIns) + 1
	if generated {
		h.standIns[secret] = generatedSecret + strconv.Itoa(number)
		return
	}
	// The last choice gives away the secret's length and punctuation, and is for a parameter that takes no other.
	choices := []string{
		givenSecret + strconv.Itoa(number), fmt.Sprintf("Masked-Secret-%04d!", number), fmt.Sprintf("masked%d", number+10),
		fmt.Sprintf("%s%020d", givenSecret, number), fmt.Sprintf("%032d", number), fmt.Sprintf("%040d", number), sameShape(secret, number),
	}
	if strings.Trim(secret, "0123456789") == "" { // it may stand where only a number can
		choices = slices.Insert(choices, 0, strconv.Itoa(7000+number))
	}
	original := secret
	if strings.HasPrefix(secret, unknownSecret) {
		original = ""
	}
	fit := slices.IndexFunc(choices, func(choice string) bool { return choice != secret && h.templates.accepts(parameter, original, choice) })
	h.standIns[secret] = choices[max(fit, 0)]
}

// sameShape spells a number in the letters and digits of a text.
func sameShape(text string, number int) string {
	return strings.Map(func(r rune) rune {
		for _, class := range []string{"abcdef", "ABCDEF", "123456789"} {
			if r >= rune(class[0]) && r < rune(class[0])+26 && class[0] != '1' || r >= '0' && r <= '9' && class[0] == '1' {
				r, number = rune(class[number%len(class)]), number/len(class)
				return r
			}
		}
		if r > '~' {
			return 'a'
		}
		return r
	}, text)
}

// formsOf gives the ways in which a secret may be written, each with its stand-in written the same way.
func formsOf(secret, standIn string) map[string]string {
	forms := map[string]string{}
	inJSON := func(text string) string { quoted := template.JSON(text); return quoted[1 : len(quoted)-1] }
	for _, write := range []func(string) string{
		func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) },
		func(text string) string { return strings.ReplaceAll(text, "'", "''") },
		func(text string) string { return inJSON(inJSON(text)) },
		url.QueryEscape, url.PathEscape, inJSON,
	} {
		forms[write(secret)] = write(standIn)
	}
	forms[secret] = standIn
	return forms
}

var (
	passwordInURL = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(://[^\s:/@"]*:)[^\s/@${}"]+@`) })
	keyAndValue   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w.-]+)\\?["']?[ \t]*[:=][^\n,}]*`) })
)

// compile gives the function that hides every secret in a member's text.
func (h *hider) compile() func(member, text string) string {
	forms, whole, short := map[string]string{}, newReplacer(), newReplacer()
	for _, secret := range slices.Sorted(maps.Keys(h.standIns)) {
		switch standIn := h.standIns[secret]; {
		case len(secret) >= longSecret:
			maps.Copy(forms, formsOf(secret, standIn))
		case len(secret) >= wordSecret:
			for form, with := range formsOf(secret, standIn) {
				whole.add(form, with)
			}
		default:
			short.add(secret, standIn)
		}
	}
	var pairs []string
	for _, form := range slices.SortedFunc(maps.Keys(forms), func(a, b string) int { return len(b) - len(a) }) {
		pairs = append(pairs, form, forms[form])
	}
	h.long = strings.NewReplacer(pairs...)
	plainly := func(text string) string {
		text = whole.replace(h.long.Replace(text))
		if strings.Contains(text, "@") {
			text = passwordInURL().ReplaceAllString(text, "${1}"+givenSecret+"@")
		}
		return secrets.Mask(text, givenSecret)
	}
	everywhere := func(_, text string) string {
		return plainly(changeEncoded(text, func(encoded, decoded string) string {
			if hidden := h.hideShort(short, "", plainly(decoded)); hidden != decoded {
				return base64.StdEncoding.EncodeToString([]byte(hidden))
			}
			return encoded
		}))
	}
	done := map[[2]string]string{} // most texts come many times
	return func(member, text string) string {
		hidden, known := done[[2]string{member, text}]
		if !known {
			hidden = h.hideShort(short, member, everywhere(member, text))
			if h.templates.texts[text] {
				hidden = hideInParsed(hidden, everywhere)
			}
			done[[2]string{member, text}], h.used = hidden, h.used || hidden != text
		}
		return hidden
	}
}

func (h *hider) hideShort(short *replacer, member, text string) string {
	holdsValue := func(name string) bool { return hasSuffix(name, "Value", "value", "Default") || isSecretName(name) }
	switch {
	case holdsValue(member) && h.standIns[text] != "":
		return h.standIns[text]
	case !short.occursIn(text):
		return text
	case holdsValue(member) || hasSuffix(member, "Reason", "Message"):
		return short.replace(text)
	}
	return keyAndValue().ReplaceAllStringFunc(text, func(pair string) string {
		if key := keyAndValue().FindStringSubmatch(pair)[1]; holdsValue(key) {
			return key + short.replace(pair[len(key):])
		}
		return pair
	})
}

// hideInParsed is for a secret that a template folds over lines or writes with escapes. Such a template becomes JSON.
func hideInParsed(text string, hide func(member, text string) string) string {
	parsed, holdsOne := plain(traffic.ParseTemplate(text)), false
	transcript.EachText(parsed, func(member, value string) { holdsOne = holdsOne || hide(member, value) != value })
	if !holdsOne {
		return text
	}
	return template.JSON(mapTexts(parsed, "", hide))
}
