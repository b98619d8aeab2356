package normalise

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// Normaliser makes the patterns of one transcript.
type Normaliser struct {
	transcript *transcript.Transcript
	authored   authored
	ids        *ids
	numbers    numbering
	races      *races // worked out on first use
	// blurredID says that a word of a request was blurred only because it holds an id.
	blurredID bool
}

// New learns from every call of a finished play.
func New(t *transcript.Transcript) *Normaliser { return newWith(t, authoredIn(t)) }

func newWith(t *transcript.Transcript, own authored) *Normaliser {
	n := &Normaliser{transcript: t, authored: own, ids: newIDs(), numbers: numbering{}}
	for _, call := range t.Calls {
		n.learn("", call.Reply)
	}
	return n
}

// Variables gives the values of the variables that patterns use.
func Variables(t *transcript.Transcript) pattern.Variables {
	values := map[string]string{
		"account": t.Identity.Account, "region": t.Identity.Region,
		"partition": t.Identity.Partition, "urlSuffix": URLSuffix(t.Identity.Partition),
	}
	for i, uid := range t.UIDs {
		values["uid"+strconv.Itoa(i+1)] = uid
	}
	return pattern.Values(values)
}

// URLSuffix gives the value of AWS::URLSuffix in a partition.
func URLSuffix(partition string) string {
	if suffix, ok := map[string]string{
		"aws-cn": "amazonaws.com.cn", "aws-eusc": "amazonaws.eu", "aws-iso": "c2s.ic.gov",
		"aws-iso-b": "sc2s.sgov.gov", "aws-iso-e": "cloud.adc-e.uk", "aws-iso-f": "csp.hci.ic.gov",
	}[partition]; ok {
		return suffix
	}
	return "amazonaws.com"
}

// Pattern normalises an observation, to be matched against [events.Steady] of a
// later one. Call it on the observations in order: placeholders are numbered as
// they first appear.
func (n *Normaliser) Pattern(o transcript.Observation) (any, error) {
	if n.races == nil {
		n.races = findRaces(n.transcript)
	}
	w := &walker{Normaliser: n, unordered: o.Unordered, races: n.races.before(o.Call)}
	value, err := w.applyMasks(events.Steady(o.Value), o.Masks)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.Key, err)
	}
	if view, ok := value.(map[string]any); ok && (o.Events || isByResource(view)) {
		value = w.races.loosenView(view)
	}
	return n.numbers.apply(w.value(value, place{})), nil
}

// A walker normalises one value.
type walker struct {
	*Normaliser
	unordered  []string
	masks      []textMask
	races      raceList
	standalone bool
}

// A place says where in a reply a value stands.
type place struct {
	member string
	// inDocument is true within a template, a policy or a resource's properties,
	// whose members are not the API's.
	inDocument bool
}

// finished is a part of a value that is already a pattern.
type finished struct{ pattern any }

func (w *walker) value(value any, at place) any {
	if object, ok := pattern.AsObject(value); ok {
		_, wasText := value.(string)
		return w.object(object, wasText || at.inDocument || strings.HasSuffix(at.member, "Document"))
	}
	switch value := value.(type) {
	case finished:
		return value.pattern
	case string:
		return w.text(value, at)
	case []any:
		return w.list(value, at)
	}
	return value
}

func (w *walker) object(object map[string]any, inDocument bool) map[string]any {
	out := make(map[string]any, len(object))
	for _, key := range slices.Sorted(maps.Keys(object)) {
		out[w.key(key)] = w.value(object[key], place{key, inDocument})
	}
	return out
}

// key normalises a member's name. It must not become <any>, or two could merge.
func (w *walker) key(key string) string {
	normalised := w.text(key, place{inDocument: true})
	if !strings.Contains(normalised, strings.TrimSuffix(pattern.Any, ">")) {
		return normalised
	}
	if w.standalone {
		return w.ids.placeholder("key", key)
	}
	return pattern.Quote(key)
}

func (w *walker) list(list []any, at place) any {
	unordered := slices.Contains(w.unordered, at.member) || !at.inDocument && comesInAnyOrder(at.member, list)
	list, racy := w.races.loosenList(list)
	out := make([]any, len(list))
	for i, element := range list {
		out[i] = w.value(element, at)
	}
	if racy || unordered && len(list) > 1 {
		return pattern.Operator(pattern.Unordered, out)
	}
	return out
}

type textMask struct {
	expression *regexp.Regexp
	kind       string
}

// applyMasks applies an author's masks by path, and keeps the others for text.
func (w *walker) applyMasks(value any, masks []transcript.Mask) (any, error) {
	for _, mask := range masks {
		if mask.Kind != "" && !expressions().kind.MatchString(mask.Kind) {
			return nil, fmt.Errorf("the placeholder kind %q may hold only letters, digits, - and _", mask.Kind)
		}
		if mask.Path == "" {
			expression, err := regexp.Compile(mask.Regexp)
			if err != nil {
				return nil, err
			}
			w.masks = append(w.masks, textMask{expression, mask.Kind})
			continue
		}
		path, err := pattern.ParseIgnore(mask.Path)
		if err != nil {
			return nil, err
		}
		value = path.Replace(value, func(selected any) any {
			text, _ := selected.(string)
			return finished{w.hole(mask.Kind, text)}
		})
	}
	return value, nil
}

// hole gives a placeholder for text, or <any> if there can be none.
func (w *walker) hole(kind, text string) string {
	if kind == "" || text == "" {
		return pattern.Any
	}
	return w.ids.placeholder(kind, text)
}
