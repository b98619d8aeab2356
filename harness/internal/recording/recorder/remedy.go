package recorder

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

var (
	pathSegment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\\.|[^.\\])+`) })
	escapedRune = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(.)`) })
	plainName   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_]\w*$`) })
)

// A remedy names the value to loosen so that a difference between two plays goes away.
type remedy struct {
	path   string // a JSONPath from the observed value
	member string // the nearest member's name, or "" for the observed value itself
}

func remedyFor(d result.Difference, played *transcript.Transcript) remedy {
	inside := d.Path
	for _, o := range played.Observations {
		if o.Key == d.Step {
			inside = strings.TrimPrefix(d.Path, o.Path)
		}
	}
	segments := pathSegment().FindAllString(inside, -1)
	// What comes and goes has no value to mask, but what holds it does.
	if (d.Kind == result.Missing || d.Kind == result.Extra) && len(segments) > 0 {
		segments = segments[:len(segments)-1]
	}
	path, member := "$", ""
	for _, segment := range segments {
		if _, err := strconv.Atoi(segment); err == nil {
			path += "[*]"
			continue
		}
		if member = escapedRune().ReplaceAllString(segment, "$1"); plainName().MatchString(member) {
			path += "." + member
		} else {
			path += "['" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(member) + "']"
		}
	}
	return remedy{path, member}
}

// optionFor words the remedy for a scenario in Go.
func optionFor(d result.Difference, r remedy) string {
	option := fmt.Sprintf(`Mask(%q, "")`, r.path)
	if d.Kind == result.WrongOrder {
		option = fmt.Sprintf("Unordered(%q)", r.member)
	}
	return fmt.Sprintf("give Snapshot(%q, …) the option %s", d.Step, option)
}

// editFor words the remedy for a scenario file.
func editFor(d result.Difference, r remedy) string {
	if d.Kind == result.WrongOrder {
		return fmt.Sprintf(`add %q to the file's "unordered"`, d.Path[strings.LastIndex(d.Path, ".")+1:])
	}
	return fmt.Sprintf(`give the check %q the line "mask": [%q]`, d.Step, r.path)
}
