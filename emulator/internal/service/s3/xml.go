package s3

import (
	"bytes"
	"encoding/xml"
	"time"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

const namespace = "http://s3.amazonaws.com/doc/2006-03-01/"

// send answers with a document.
func (r *request) send(root string, document any) error {
	var body bytes.Buffer
	err := xml.NewEncoder(&body).EncodeElement(document, xml.StartElement{Name: xml.Name{Space: namespace, Local: root}})
	r.sendXML(body.Bytes())
	return err
}

func (r *request) sendXML(document []byte) {
	r.reply.Header.Set("Content-Type", "application/xml")
	r.reply.Body = append([]byte(xml.Header), document...)
}

// maxDocument bounds an XML request. The largest that S3 takes lists 1,000 keys of 1,024 bytes.
const maxDocument = 2 << 20

func parse(document []byte, into any) error {
	if len(document) > maxDocument {
		return apierr.New("MaxMessageLengthExceeded", "Your request was too big.")
	}
	if xml.Unmarshal(document, into) != nil {
		return malformedXML()
	}
	return nil
}

func malformedXML() error {
	return apierr.New("MalformedXML", "The XML you provided was not well-formed or did not validate against our published schema")
}

// timestamp is a time in S3's XML.
type timestamp time.Time

func (t timestamp) MarshalText() ([]byte, error) {
	return time.Time(t).UTC().Truncate(time.Second).AppendFormat(nil, wire.TimeFormat), nil
}
