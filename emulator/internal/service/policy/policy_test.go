package policy

import "testing"

func TestStoredForm(t *testing.T) {
	document, err := Parse(`{"Statement": {"Resource": ["a", "b"], "Action": ["sqs:SendMessage"], "Effect": "Allow",
		"Principal": {"AWS": ["111122223333"]}, "Condition": {"Bool": {"aws:SecureTransport": true}}}}`)
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"Version":"2008-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"arn:aws-cn:iam::111122223333:root"},` +
		`"Action":"sqs:SendMessage","Resource":["a","b"],"Condition":{"Bool":{"aws:SecureTransport":"true"}}}]}`
	if got := document.Stored("aws-cn"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMalformedPoliciesAreRefused(t *testing.T) {
	for _, text := range []string{
		``, `null`, `[]`, `{}`, `{"Statement": null}`, `{"Statement": [null]}`,
		`{"Statement": {"Effect": "Allow", "Action": "*"}} trailing`,
		`{"Statement": {"Effect": "allow", "Action": "*"}}`,
		`{"Statement": {"Effect": "Allow"}}`,
		`{"Statement": {"Effect": "Allow", "Action": "GetObject"}}`,
		`{"Statement": {"Effect": "Allow", "Action": [["s3:*"]]}}`,
		`{"Statement": {"Effect": "Allow", "Action": "*", "Resources": "*"}}`,
		`{"Version": "2020-01-01", "Statement": {"Effect": "Allow", "Action": "*"}}`,
	} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

// FuzzParse requires that a policy which is accepted can be stored, and read back as the same.
func FuzzParse(f *testing.F) {
	f.Add(`{"Statement": {"Sid": "a", "Effect": "Allow", "Action": ["s3:*"], "Principal": {"AWS": ["111122223333"]}, "Condition": {"Bool": {"k": true}}}}`)
	f.Add(`{"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "NotAction": "*", "NotResource": [], "Principal": "*"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		document, err := Parse(text)
		if err != nil {
			return
		}
		stored := document.Stored("aws")
		if again, err := Parse(stored); err != nil || again.Stored("aws") != stored {
			t.Errorf("%s does not read back: %v", stored, err)
		}
	})
}
