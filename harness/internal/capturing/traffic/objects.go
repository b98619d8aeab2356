package traffic

import (
	"context"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/normalise"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// Object is a place in S3.
type Object struct{ Bucket, Key string }

// A Reference is an object that a deployment needs: a template, or else a function's code.
type Reference struct {
	Object
	isTemplate bool
}

// lookAtObjects copies the objects in S3 that a template or its URL refers to, unless the command uploaded
// them. A tool skips the upload of an object that is there already, but a replay will need it.
func (l *Log) lookAtObjects(ctx context.Context, text string) {
	for _, reference := range ReferencesIn(text, l.target.Identity) {
		var body any
		l.once(reference.Object, func() {
			if body = l.copyOf(ctx, reference); body != nil {
				l.keep(body, func(c *Capture) { c.Objects[reference.Object] = body })
			}
		})
		if nested, isText := body.(string); isText {
			l.lookAtObjects(ctx, nested)
		}
	}
}

// copyOf gives what a scenario uploads in an object's place, or nil if there is none.
func (l *Log) copyOf(ctx context.Context, reference Reference) any {
	input := document{"Bucket": reference.Bucket, "Key": reference.Key}
	if !reference.isTemplate && l.read(ctx, "s3.HeadObject", input) != nil {
		return document{"base64": standInArchive()}
	}
	if reference.isTemplate {
		if body := pattern.Text(l.read(ctx, "s3.GetObject", input), "Body"); ParseTemplate(body) != nil {
			return body
		}
	}
	return nil
}

// ReferencesIn gives the template that a URL names, or the nested templates and code that a template does.
func ReferencesIn(text string, at transcript.Identity) []Reference {
	f := &referenceFinder{pseudo: strings.NewReplacer(
		"${AWS::AccountId}", at.Account, "${AWS::Region}", at.Region, "${AWS::Partition}", at.Partition, "${AWS::URLSuffix}", normalise.URLSuffix(at.Partition))}
	if strings.HasPrefix(text, "https://") {
		f.addURL(text, true)
	} else if strings.Contains(text, "TemplateURL") || strings.Contains(text, "S3Key") || strings.Contains(text, "s3://") {
		f.walk(ParseTemplate(text).Get("Resources"))
	}
	return f.found
}

type referenceFinder struct {
	pseudo *strings.Replacer
	found  []Reference
}

func (f *referenceFinder) walk(value any) {
	object, _ := value.(template.Object)
	f.add(Object{f.spell(object.Get("S3Bucket")), f.spell(object.Get("S3Key"))}, false)
	for _, member := range object {
		switch member.Key {
		case "TemplateURL", "Location":
			f.addURL(f.spell(member.Value), true)
		case "CodeUri", "ContentUri":
			f.addURL(f.spell(member.Value), false)
		default:
			f.walk(member.Value)
		}
	}
}

var objectURL = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:s3://|https://(?:([a-z0-9.-]+)\.)?s3[.-](?:[a-z0-9.-]+\.)?amazonaws\.com(?:\.cn)?/)([^?]+)`)
})

func (f *referenceFinder) addURL(address string, isTemplate bool) {
	if match := objectURL().FindStringSubmatch(address); match != nil {
		key, _ := url.PathUnescape(match[2])
		object := Object{match[1], key}
		if object.Bucket == "" {
			object.Bucket, object.Key, _ = strings.Cut(key, "/")
		}
		f.add(object, isTemplate)
	}
}

// unspelt stands for a part that only a deployment could work out.
const unspelt = "${"

func (f *referenceFinder) add(object Object, isTemplate bool) {
	if object.Bucket != "" && object.Key != "" && !strings.Contains(object.Bucket+object.Key, unspelt) {
		f.found = append(f.found, Reference{object, isTemplate})
	}
}

// spell works out an expression of literals and pseudo parameters, which is how the CDK names its assets.
func (f *referenceFinder) spell(expression any) string {
	if text, isScalar := template.Text(expression); isScalar {
		return text
	}
	function, _ := expression.(template.Object)
	if name, isRef := function.Get("Ref").(string); isRef {
		return f.pseudo.Replace("${" + name + "}")
	}
	if text, isSub := function.Get("Fn::Sub").(string); isSub {
		return f.pseudo.Replace(text)
	}
	operands, _ := function.Get("Fn::Join").([]any)
	if len(operands) != 2 {
		return unspelt
	}
	items, _ := operands[1].([]any)
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = f.spell(item)
	}
	return strings.Join(parts, f.spell(operands[0]))
}
