package sam

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// timeLimit covers one template, and for the first the start of Python too.
const timeLimit = time.Minute

// Translator is safe for concurrent use, and translates one template at a time.
type Translator struct {
	python string
	limit  time.Duration

	mu      sync.Mutex
	running *process
}

// New returns a Translator that starts this Python when it is first needed.
func New(python string) *Translator { return &Translator{python: python, limit: timeLimit} }

// Translate returns the processed template as JSON. An *apierr.Error says that the translator could
// not be used, and any other error is its refusal of the template.
func (t *Translator) Translate(document, parameters template.Object, region string) (string, error) {
	line, err := t.ask(template.JSON(template.Object{
		{Key: "template", Value: document}, {Key: "parameters", Value: parameters}, {Key: "region", Value: region},
	}))
	var reply struct {
		Template       json.RawMessage
		Refusal, Lacks string
	}
	if err == nil {
		err = json.Unmarshal(line, &reply)
	}
	switch {
	case err != nil:
		return "", Unavailable(fmt.Sprintf("%s did not translate the template: %v.", t.python, err))
	case reply.Lacks != "":
		return "", apierr.NotImplemented(reply.Lacks)
	case reply.Template == nil:
		return "", errors.New(cmp.Or(reply.Refusal, "Internal transform failure."))
	}
	return string(reply.Template), nil
}

// Unavailable is the 501 for a SAM template that cannot be translated. It says how to get a translator.
func Unavailable(why string) error {
	refusal := apierr.NotImplemented("The transform of SAM's resources")
	refusal.Message += ", which leaves it to AWS's translator. " + why +
		" Install aws-sam-translator, with pip or from conda-forge, and give that Python as --sam-python (Options.SAMPython in Go)."
	return refusal
}

// ask drops a process that has failed, so that the next template gets a new one.
func (t *Translator) ask(request string) (reply []byte, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.running == nil {
		if t.running, err = start(t.python); err != nil {
			return nil, err
		}
	}
	if reply, err = t.running.ask(request, t.limit); err != nil {
		t.running = nil
	}
	return reply, err
}

// Close ends the process, if there is one. Without Close, it ends when this program does.
func (t *Translator) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.running != nil {
		t.running.stop()
		t.running = nil
	}
}
