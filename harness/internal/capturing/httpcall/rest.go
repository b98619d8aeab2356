package httpcall

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/traits"
)

// A reading is one operation that a REST request might be.
type reading struct {
	op    *operation
	input map[string]any
	// decoder is the reading's own, since what one operation cannot decode another may ignore.
	decoder
	// The more of these an operation has, the better it fits: the literal parts of its route, and
	// the request's X-Amz- headers that it takes.
	fixed, headers int
}

// route finds the operation of a REST request. Several may share a method and a path, as GetObject and
// ListParts do. The one meant takes every parameter of the query, and lacks none that it requires.
func route(m model, r *Request, blob Blob) *reading {
	var readings []*reading
	for _, op := range m {
		if found := (&reading{op: op, decoder: decoder{blob: blob}}); found.fits(r) {
			readings = append(readings, found)
		}
	}
	slices.SortFunc(readings, func(a, b *reading) int {
		return cmp.Or(b.fixed-a.fixed, b.headers-a.headers, strings.Compare(a.op.name, b.op.name))
	})
	for _, found := range readings {
		found.readBody(r)
		if len(readings) == 1 || found.op.accepts(found.input) {
			return found
		}
	}
	return nil
}

// fits reports whether the request has the operation's route, and reads the input from all but its body.
func (d *reading) fits(r *Request) bool {
	op := d.op
	route, routed := smithy.SchemaTrait[*traits.HTTP](op.Schema)
	if !routed || route.Method != r.Method {
		return false
	}
	path, fixedQuery, _ := strings.Cut(route.URI, "?")
	if r.Service == "s3" && op.Input != nil && op.Input.Member("Bucket") != nil && !strings.HasPrefix(path, "/{Bucket}") {
		path = "/{Bucket}" + path // the SDK leaves the bucket to its endpoint rules
	}
	labels, fixed, fits := matchPath(path, r.URL.EscapedPath())
	if !fits {
		return false
	}
	d.input, d.fixed = map[string]any{}, fixed
	query := r.URL.Query()
	wanted, _ := url.ParseQuery(fixedQuery)
	for _, values := range []url.Values{query, wanted} {
		values.Del("x-id") // only some SDKs send it
	}
	for name := range wanted {
		if !query.Has(name) || query.Get(name) != wanted.Get(name) {
			return false
		}
		query.Del(name)
		d.fixed++
	}
	for name, member := range membersOf(op.Input) {
		if label, given := labels[name]; given {
			d.input[name] = d.scalar(member, label)
		} else if value := d.bound(member, r, query); value != nil {
			d.input[name] = value
		}
	}
	return len(query) == 0
}

// matchPath gives the labels of a route such as /{Bucket}/{Key+}, and counts its other segments.
func matchPath(route, escaped string) (labels map[string]string, fixed int, fits bool) {
	labels = map[string]string{}
	rest := strings.TrimPrefix(escaped, "/")
	for _, wanted := range strings.FieldsFunc(route, func(r rune) bool { return r == '/' }) {
		segment, after, _ := strings.Cut(rest, "/")
		if strings.HasSuffix(wanted, "+}") {
			segment, after = rest, ""
		}
		text, err := url.PathUnescape(segment)
		switch rest = after; {
		case err != nil || text == "":
			return nil, 0, false
		case strings.HasPrefix(wanted, "{"):
			labels[strings.Trim(wanted, "{+}")] = text
		case wanted == text:
			fixed++
		default:
			return nil, 0, false
		}
	}
	return labels, fixed, rest == ""
}

// bound reads a member from the headers, or from the query. It deletes from the query what it has read.
func (d *reading) bound(member *smithy.Schema, r *Request, query url.Values) any {
	if parameter, is := smithy.SchemaTrait[*traits.HTTPQuery](member); is {
		defer query.Del(parameter.Name)
		return d.texts(member, query[parameter.Name])
	}
	if header, is := smithy.SchemaTrait[*traits.HTTPHeader](member); is {
		values := r.Header.Values(header.Name)
		if len(values) > 0 && strings.HasPrefix(strings.ToLower(header.Name), "x-amz-") {
			d.headers++
		}
		if len(values) > 0 && member.ListMember() != nil {
			values = strings.Split(strings.ReplaceAll(strings.Join(values, ","), ", ", ","), ",")
		}
		return d.texts(member, values)
	}
	if prefixed, is := smithy.SchemaTrait[*traits.HTTPPrefixHeaders](member); is {
		object := map[string]any{}
		for name, values := range r.Header {
			if key, found := strings.CutPrefix(strings.ToLower(name), strings.ToLower(prefixed.Prefix)); found {
				object[key] = values[0]
			}
		}
		if len(object) > 0 {
			return object
		}
	}
	return nil
}

func (d *decoder) texts(member *smithy.Schema, texts []string) any {
	if len(texts) == 0 {
		return nil
	}
	if member.ListMember() == nil {
		return d.scalar(member, texts[0])
	}
	list := make([]any, len(texts))
	for i, text := range texts {
		list[i] = d.scalar(member.ListMember(), text)
	}
	return list
}

// readBody adds the members that the body holds: one that is the whole of it, or any number in JSON.
func (d *reading) readBody(r *Request) {
	if len(r.Body) == 0 {
		return
	}
	for name, member := range membersOf(d.op.Input) {
		if has[*traits.HTTPPayload](member) {
			d.input[name] = d.payload(member, r)
			return
		}
	}
	maps.Copy(d.input, d.jsonBody(d.op.Input, r.Body))
}

func (d *decoder) payload(member *smithy.Schema, r *Request) any {
	switch {
	case member.Type() == smithy.ShapeTypeBlob:
		return d.blob(r.Body)
	case member.Type() == smithy.ShapeTypeString:
		return string(r.Body)
	case r.Service != "s3":
		return d.jsonBody(member, r.Body)
	}
	root := xmlTree(r.Body)
	if root == nil {
		d.failed = true
		return nil
	}
	return d.tree(member, root)
}
