package play

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// responseQuery matches a ResponseURL in JSON that may itself be quoted. Its groups are what stands around the query.
var responseQuery = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(ResponseURL\\*"\s*:\s*\\*"[^"?]*)\?[^"]*?(\\*")`)
})

// keepSignatures takes the signature off each ResponseURL in the messages of a reply. Only the play
// then knows it, so no snapshot, result or report can hold a URL that works.
func (p *Play) keepSignatures(reply sdkcall.Reply) {
	messages, _ := pattern.Objects(reply["Messages"])
	for _, message := range messages {
		body := pattern.Text(message, "Body")
		if request, found := target.CustomRequest(body); found {
			signed := request.Get("ResponseURL").Str
			plain, _, _ := strings.Cut(signed, "?")
			if p.responseURLs == nil {
				p.responseURLs = map[string]string{}
			}
			p.responseURLs[plain], message["Body"] = signed, responseQuery().ReplaceAllString(body, "$1$2")
		}
	}
}

// Respond puts a response, which is text or a document, to a ResponseURL that the play has received.
func (p *Play) Respond(responseURL string, response any) Answer {
	request := sdkcall.Request{Operation: result.PutResponse, Input: map[string]any{"ResponseURL": responseURL, "Response": response}}
	return p.exchange(request, func(context.Context, sdkcall.Request) (sdkcall.Reply, error) {
		signed, received := p.responseURLs[responseURL]
		if !received {
			return nil, errors.New("no message that this scenario has received has that ResponseURL")
		}
		body, isText := response.(string)
		if !isText {
			body = string(result.JSON(response))
		}
		status, err := p.target.Respond(p.ctx, signed, []byte(body))
		if err != nil || status/100 == 2 {
			return sdkcall.Reply{}, err
		}
		return sdkcall.Failure{Code: http.StatusText(status), Message: "the response was not taken", HTTPStatus: status}.Reply(), nil
	})
}
