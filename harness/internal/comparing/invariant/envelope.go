package invariant

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/xmltree"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
)

// decode checks what only the wire shows, and gives the result of a success.
func (r reading) decode(operation *apimodel.Operation, status int, body *xmltree.Body) (reply object, ok bool) {
	root, err := parse(body)
	// A crash, or a page that says an operation is missing, is its scenario's to report.
	unusable := status >= http.StatusInternalServerError || status == http.StatusNotFound && err != nil
	switch {
	case unusable && (err != nil || root.Name.Local != "ErrorResponse"):
	case err != nil:
		r.found.Replies++
		r.broke(breach{rule: wellFormed, want: "(XML)", got: string(body.Bytes[:min(len(body.Bytes), maxText)]), message: err.Error()})
	case status >= http.StatusMultipleChoices:
		r.found.Replies++
		r.refusal(status, root)
	default:
		r.found.Replies++
		return r.success(operation, status, root)
	}
	return nil, false
}

func (r reading) success(operation *apimodel.Operation, status int, root *element) (object, bool) {
	if status != http.StatusOK {
		r.broke(breach{rule: httpStatus, want: http.StatusOK, got: status, steady: true})
	}
	if want := operation.Name + "Response"; root.Name.Local != want {
		r.broke(breach{rule: envelope, subject: "root", want: want, got: root.Name.Local, steady: true})
	}
	if root.Name.Local == "ErrorResponse" {
		return nil, false
	}
	if root.Name.Space != apimodel.Namespace {
		r.broke(breach{rule: envelope, subject: "namespace", want: apimodel.Namespace, got: root.Name.Space, steady: true})
	}
	r.require(root, "ResponseMetadata", "RequestId")
	name := operation.Name + "Result"
	shape, found := cmp.Or(operation.Output, &apimodel.Shape{}), descendant(root, name)
	if found == nil && len(shape.Members) > 0 {
		r.broke(breach{rule: envelope, subject: "result", kind: result.Missing, want: name})
		return nil, false
	}
	r.allow(root, "", name, "ResponseMetadata")
	r.allow(descendant(root, "ResponseMetadata"), "ResponseMetadata", "RequestId")
	if operation.Output == nil {
		r.allow(found, "")
	}
	return r.document(shape, cmp.Or(found, new(element)), "").(object), true
}

// commonStatuses are those of the errors that every service shares, and the model leaves out.
var commonStatuses = map[string]int{"ValidationError": http.StatusBadRequest, "InternalFailure": http.StatusInternalServerError}

func (r reading) refusal(status int, root *element) {
	if root.Name.Local != "ErrorResponse" {
		r.broke(breach{rule: envelope, subject: "root", want: "ErrorResponse", got: root.Name.Local, steady: true})
		return
	}
	code := textIn(root, "Error", "Code")
	named, _ := apimodel.FindError(code)
	due := cmp.Or(named.HTTPStatus, commonStatuses[code], status)
	if failure := (sdkcall.Failure{Code: code, HTTPStatus: status}); failure.NotImplemented() || due >= http.StatusInternalServerError && status == due {
		return
	}
	if status != due {
		r.broke(breach{rule: httpStatus, path: "Error.HTTPStatus", want: due, got: status, steady: true, message: "for the code " + code})
	}
	blamed := "Sender"
	if due >= http.StatusInternalServerError {
		blamed = "Receiver"
	}
	if got := textIn(root, "Error", "Type"); got != blamed {
		r.broke(breach{rule: errorType, path: "Error.Type", want: blamed, got: got, steady: true, message: "for the code " + code})
	}
	r.require(root, "Error", "Code")
	r.require(root, "RequestId")
	r.allow(root, "", "Error", "RequestId")
	r.allow(descendant(root, "Error"), "Error", "Type", "Code", "Message", "Detail")
}

func (r reading) require(root *element, names ...string) {
	if textIn(root, names...) == "" {
		r.broke(breach{rule: envelope, subject: names[len(names)-1], path: strings.Join(names, "."), kind: result.Missing, want: pattern.Any})
	}
}

// allow reports every other child of a part of the envelope.
func (r reading) allow(parent *element, path string, names ...string) {
	if parent == nil {
		return
	}
	for _, child := range parent.Children {
		if name := child.Name.Local; !slices.Contains(names, name) {
			r.unknown(name, path, child.Text)
		} else if descendant(parent, name) != child {
			r.broke(breach{rule: repeatedKey, subject: name, path: path + "." + name, kind: result.Extra, got: child.Text})
		}
	}
}
