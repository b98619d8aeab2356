package stackpolicy

import (
	"strings"
	"testing"
)

const allowAll = `{"Effect":"Allow","Action":"Update:*","Principal":"*","Resource":"*"}`

func TestCheck(t *testing.T) {
	for _, c := range []struct{ name, statements, want string }{
		{"allowed", allowAll, ""},
		{"nothing allows it", `{"Effect":"Allow","Action":"Update:Modify","Principal":"*","Resource":"*"}`,
			"Action not allowed by stack policy"},
		{"only denials are numbered", allowAll + `,{"Effect":"Deny","Action":"Update:*","Principal":"*","Resource":"LogicalResourceId/Data*"}`,
			"Action denied by stack policy: Statement [#1] does not allow [Update:*] for resource [LogicalResourceId/Data*];"},
		{"another resource is denied", allowAll + `,{"Effect":"Deny","Action":"Update:*","Principal":"*","Resource":"LogicalResourceId/Other"}`, ""},
		{"NotAction", `{"Effect":"Allow","NotAction":"Update:Replace","Principal":"*","Resource":"*"}`,
			"Action not allowed by stack policy"},
		{"NotResource", `{"Effect":"Allow","Action":"Update:*","Principal":"*","NotResource":["LogicalResourceId/Other"]}`, ""},
		{"NotResource does not protect its resource", `{"Effect":"Allow","Action":"Update:*","Principal":"*","NotResource":"LogicalResourceId/Database"}`, ""},
		{"NotResource does not spare its resource", allowAll + `,{"Effect":"Deny","Action":"Update:*","Principal":"*","NotResource":"LogicalResourceId/Database"}`,
			"Action denied by stack policy: Statement [#1] does not allow [Update:*] for resource [LogicalResourceId/Database];"},
		{"NotResource of everything", `{"Effect":"Allow","Action":"Update:*","Principal":"*","NotResource":"*"}`,
			"Action not allowed by stack policy"},
		{"only another resource is allowed", `{"Effect":"Allow","Action":"Update:*","Principal":"*","Resource":"LogicalResourceId/Other"}`,
			"Action not allowed by stack policy"},
		{"by type", allowAll + `,{"Effect":"Deny","Action":"Update:Replace","Principal":"*","Resource":"*","Condition":{"StringLike":{"ResourceType":["AWS::RDS::*"]}}}`,
			"Action denied by stack policy: Statement [#1] does not allow [Update:Replace] for resource [*];"},
		{"by another type", allowAll + `,{"Effect":"Deny","Action":"Update:*","Principal":"*","Resource":"*","Condition":{"StringEquals":{"ResourceType":"AWS::S3::Bucket"}}}`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			policy, err := Parse(`{"Statement":[` + c.statements + `]}`)
			if err != nil {
				t.Fatal(err)
			}
			got := ""
			if err := policy.Check(Replace, "Database", "AWS::RDS::DBInstance"); err != nil {
				got = err.Error()
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestParseRefuses(t *testing.T) {
	for _, body := range []string{
		`words`, `[]`, allowAll,
		`{"Statement":[{"Effect":"Maybe","Action":"Update:*","Principal":"*","Resource":"*"}]}`,
		`{"Statement":[{"Effect":"Deny","Action":"Create:*","Principal":"*","Resource":"*"}]}`,
		`{"Statement":[{"Effect":"Deny","Action":"Update:*","Principal":"me","Resource":"*"}]}`,
		`{"Statement":[{"Effect":"Deny","Action":"Update:*","Principal":"*","Resource":"Queue"}]}`,
	} {
		if _, err := Parse(body); err == nil {
			t.Errorf("accepted %s", body)
		}
	}
}

// A policy is refused in AWS's one wording or else kept as written, and can then judge any action.
func FuzzParse(f *testing.F) {
	f.Add(`{"Statement":[` + allowAll + `,{"Effect":"Deny","NotAction":["Update:Modify"],"Principal":"*","NotResource":"LogicalResourceId/D*"}]}`)
	f.Add(`{"Statement":{"Effect":"Deny","Action":"*","Principal":"*","Condition":{"StringNotLike":{"ResourceType":null}}}}`)
	f.Fuzz(func(t *testing.T, body string) {
		policy, err := Parse(body)
		if err != nil {
			if err.Error() != "Error validating stack policy: Invalid stack policy" {
				t.Errorf("%q was refused with %q", body, err)
			}
			return
		}
		if policy.Body != body {
			t.Errorf("%q was kept as %q", body, policy.Body)
		}
		if err := policy.Check(Replace, "Database", "AWS::RDS::DBInstance"); err != nil && !strings.HasPrefix(err.Error(), "Action ") {
			t.Errorf("%q judged: %v", body, err)
		}
	})
}
