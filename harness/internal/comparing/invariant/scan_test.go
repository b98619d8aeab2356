package invariant

import (
	"reflect"
	"testing"
)

var simpleReplies = []string{
	`<A xmlns="http://example.com/doc/"><B><member>x &amp; &#34;é&quot;&#xA;</member><member/></B><C1></C1></A>`,
	"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<A>\n  <B> &lt;&gt;&apos;&#39; </B> mixed <B/>\n</A>\n",
}

func TestUsualRepliesAreScanned(t *testing.T) {
	for _, reply := range simpleReplies {
		if new(tree).scan(reply) == nil {
			t.Errorf("%s was left to encoding/xml", reply)
		}
	}
}

func FuzzScanAgreesWithEncodingXML(f *testing.F) {
	for _, seed := range append([]string{
		"", "<A>", "</>", "<A></B>", "<A></AB>", "<A/><A/>", "<A/>x", "x<A/>", "<A>&nbsp;</A>", "<A>&amp</A>", "<A>]]></A>", "<A>\r</A>",
		"<A>\x01</A>", "<A>\xff</A>", "<A>\uffff</A>", "<1/>", `<A xmlns="<"/>`, `<A xmlns="`, `<xmlns xmlns="a"/>`, `<A><B xmlns="b"/></A>`,
	}, simpleReplies...) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		var scanned, decoded tree
		got := scanned.scan(reply)
		want, err := decoded.decode([]byte(reply))
		if got != nil && (err != nil || !reflect.DeepEqual(got, want) || scanned.namespace != decoded.namespace) {
			t.Errorf("%q was scanned as %+v, and decoded as %+v (%v)", reply, got, want, err)
		}
	})
}
