package xmltree

import (
	"encoding/xml"
	"reflect"
	"strings"
	"testing"
)

var samples = map[string]bool{
	`<A xmlns="http://n/"><B>x</B><C/><D></D></A>`:                           true,
	"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<A>\n <B2> é </B2>\n</A>\n": true,
	`<A>&lt;&amp;amp;&gt;&quot;&apos;&#34;&#xD;&#x1F600;</A>`:                true,
	`<A>x<B/></A>`: false, `<A><B/>x</A>`: false, `<A><![CDATA[x]]></A>`: false, `<A><!-- x --></A>`: false, `<A b="c"/>`: false,
	`<n:A/>`: false, "<A>\r\n</A>": false, `<A></B>`: false, `<A></AB>`: false, `<A>`: false, `<A/><A/>`: false, ``: false,
	`<A>&nbsp;</A>`: false, `<A>&#0;</A>`: false, `<A>&#9999999;</A>`: false, `<A>&amp</A>`: false, "<A>\xff</A>": false, `<A>]]></A>`: false,
}

func TestOnlyPlainXMLIsRead(t *testing.T) {
	for sample, want := range samples {
		if _, got := Plain([]byte(sample)); got != want {
			t.Errorf("%q: read is %t", sample, got)
		}
	}
}

// node is an element as encoding/xml reads it.
type node struct {
	XMLName  xml.Name
	Text     string `xml:",chardata"`
	Children []node `xml:",any"`
}

func (n node) element() *Element {
	e := &Element{Name: n.XMLName, Text: n.Text}
	for _, child := range n.Children {
		e.Text, e.Children = strings.TrimSpace(n.Text), append(e.Children, child.element())
	}
	return e
}

func FuzzPlainReadsWhatEncodingXMLDoes(f *testing.F) {
	for sample := range samples {
		f.Add([]byte(sample))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var want node
		if got, ok := Plain(body); ok {
			if err := xml.Unmarshal(body, &want); err != nil || !reflect.DeepEqual(got, want.element()) {
				t.Errorf("got %+v, but encoding/xml gives %+v, %v", got, want, err)
			}
		}
	})
}
