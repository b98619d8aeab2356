package wire

import (
	"bytes"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Limits on what a request may hold.
const (
	// MaxBody bounds the body of a request to any service but S3. It is well above the largest that
	// AWS accepts, so that an oversized member gets AWS's own refusal.
	MaxBody = 8 << 20
	// MaxS3Body bounds one upload to S3, of an object or of a part.
	MaxS3Body = 128 << 20
	// MaxListIndex bounds N in a query parameter such as Tags.member.N.
	MaxListIndex = 10000
	// MaxDepth bounds the dotted parts of a query parameter's name.
	MaxDepth = 16
)

const defaultRegion = "us-east-1"

// Call is a request that has been read and identified. Signatures are not verified.
type Call struct {
	// Service is the signing name, such as "cloudformation" or "s3".
	Service string
	// Operation is empty for the REST protocols, S3's among them.
	Operation string
	Region    string
	// AccessKey is empty for an unsigned request.
	AccessKey string
	// Params are the URL's query parameters, and for the query protocols those of the body too.
	Params url.Values
	Body   []byte
	// HTTP is the request, whose body has been consumed.
	HTTP *http.Request

	protocol protocol
}

// Read reads and identifies a request. It returns a Call even beside an error, for [Failure].
func Read(w http.ResponseWriter, r *http.Request) (*Call, error) {
	call := &Call{Region: defaultRegion, HTTP: r}
	params, queryErr := url.ParseQuery(r.URL.RawQuery)
	call.Params = params
	call.readCredential()
	call.chooseProtocol()
	if queryErr != nil {
		return call, malformedQuery(queryErr)
	}
	if !isRegionName(call.Region) {
		return call, apierr.New("SignatureDoesNotMatch", "Credential should be scoped to a valid region.").
			WithStatus(http.StatusForbidden)
	}
	if err := call.readBody(w); err != nil {
		return call, err
	}
	if call.protocol == query {
		return call, call.readForm()
	}
	return call, nil
}

// readCredential takes the key, region and service from a signature, in a header or presigned.
func (c *Call) readCredential() {
	credential := c.Params.Get("X-Amz-Credential")
	if _, rest, ok := strings.Cut(c.HTTP.Header.Get("Authorization"), "Credential="); ok {
		credential, _, _ = strings.Cut(rest, ",")
	}
	// key/date/region/service/aws4_request
	scope := strings.Split(credential, "/")
	if len(scope) != 5 {
		c.AccessKey = c.Params.Get("AWSAccessKeyId")
		return
	}
	c.AccessKey, c.Service = scope[0], scope[3]
	if region := scope[2]; region != "" && region != "aws-global" {
		c.Region = region
	}
}

func isRegionName(name string) bool {
	return len(name) <= 32 && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

func (c *Call) chooseProtocol() {
	contentType := c.HTTP.Header.Get("Content-Type")
	prefix, operation, targeted := cutLast(c.HTTP.Header.Get("X-Amz-Target"), ".")
	isForm := c.HTTP.Method == http.MethodPost && strings.HasPrefix(contentType, "application/x-www-form-urlencoded")
	switch {
	case c.Service == "s3":
		c.protocol = restXML
	case targeted:
		c.protocol, c.Operation = json11, operation
		if strings.HasPrefix(contentType, json10ContentType) {
			c.protocol = json10
		}
		if c.Service == "" {
			c.Service = serviceOfTarget(prefix)
		}
	case isForm || c.Params.Has("Action"):
		c.protocol = query
	case c.Service == "":
		c.Service, c.protocol = "s3", restXML
	default:
		c.protocol = restJSON
	}
}

func cutLast(s, sep string) (before, after string, found bool) {
	i := strings.LastIndex(s, sep)
	if i < 0 {
		return s, "", false
	}
	return s[:i], s[i+len(sep):], true
}

func (c *Call) readBody(w http.ResponseWriter) error {
	limit, code := int64(MaxBody), "RequestEntityTooLarge"
	if c.protocol == restXML {
		limit, code = MaxS3Body, "EntityTooLarge"
	}
	tooLarge := func() error {
		return apierr.New(code, "The request body is larger than this emulator's limit of %d MiB", limit>>20).
			WithStatus(http.StatusRequestEntityTooLarge)
	}
	if c.HTTP.ContentLength > limit {
		return tooLarge()
	}
	if c.HTTP.Body == nil || c.HTTP.Body == http.NoBody {
		return nil
	}
	body := bytes.NewBuffer(make([]byte, 0, max(c.HTTP.ContentLength, 0)+bytes.MinRead))
	if _, err := body.ReadFrom(http.MaxBytesReader(w, c.HTTP.Body, limit)); err != nil {
		if _, over := errors.AsType[*http.MaxBytesError](err); over {
			return tooLarge()
		}
		return apierr.New("IncompleteBody", "The request body could not be read: %v", err)
	}
	c.Body = body.Bytes()
	return nil
}

func (c *Call) readForm() error {
	form, err := url.ParseQuery(string(c.Body))
	if err != nil {
		return malformedQuery(err)
	}
	for name, values := range c.Params {
		form[name] = append(form[name], values...)
	}
	c.Params, c.Operation = form, form.Get("Action")
	if c.Service == "" {
		c.Service = serviceOfVersion(form.Get("Version"))
	}
	if c.Service == "ec2" {
		c.protocol = ec2Query
	}
	if c.Operation == "" {
		return apierr.New("MissingAction", "Missing Action")
	}
	return nil
}

func malformedQuery(cause error) error {
	return apierr.New("MalformedQueryString", "The request's parameters cannot be read: %v", cause)
}

func serviceOfTarget(prefix string) string {
	switch prefix {
	case "AmazonSSM":
		return "ssm"
	case "CloudApiService":
		return "cloudcontrolapi"
	case "AmazonSQS":
		return "sqs"
	default:
		return prefix
	}
}

func serviceOfVersion(version string) string {
	switch version {
	case "", "2010-05-15":
		return "cloudformation"
	case "2010-03-31":
		return "sns"
	case "2010-05-08":
		return "iam"
	case "2011-06-15":
		return "sts"
	case "2012-11-05":
		return "sqs"
	case "2016-11-15":
		return "ec2"
	default:
		return "API version " + version
	}
}
