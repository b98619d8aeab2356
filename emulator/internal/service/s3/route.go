package s3

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// request is one call, with the reply that is being made for it.
type request struct {
	*Service
	*wire.Call
	at     Location
	bucket *Bucket
	reply  wire.Reply
}

// Handle answers a call of the API.
func (s *Service) Handle(call *wire.Call, requestID string) wire.Reply {
	bucket, _ := bucketOfHost((&url.URL{Host: call.HTTP.Host}).Hostname())
	r := &request{
		Service: s, Call: call, at: locate(bucket, call.HTTP.URL),
		reply: wire.Reply{Status: http.StatusOK, Header: http.Header{"X-Amz-Request-Id": {requestID}}},
	}
	if err := r.serve(); err != nil {
		return wire.Failure(call, err, requestID)
	}
	return r.reply
}

func (r *request) serve() error {
	route := strings.TrimSpace(r.HTTP.Method + " " + r.subresource())
	switch {
	case r.at.Bucket == "" && route == "GET":
		return r.listBuckets()
	case r.at.Bucket == "":
		return r.unknown()
	case r.at.Key == "" && route == "PUT":
		return r.createBucket()
	}
	var err error
	if r.bucket, err = r.Bucket(r.at.Bucket); err != nil {
		return err
	}
	if owner := r.header("X-Amz-Expected-Bucket-Owner"); owner != "" && owner != r.env.Account {
		return refusal(http.StatusForbidden, "AccessDenied", "Access Denied")
	}
	if r.at.Key == "" {
		return r.serveBucket(route)
	}
	return r.serveObject(route)
}

// subresource returns the query parameters that choose an operation. Whatever is not known to be a
// mere argument counts as one, so DELETE ?something-new is never taken for DeleteBucket.
func (r *request) subresource() string {
	arguments := []string{
		"x-id", "versionid", "partnumber", "list-type", "prefix", "delimiter", "encoding-type", "fetch-owner", "bucket-region",
		"start-after", "continuation-token", "awsaccesskeyid", "signature", "expires", "content-type", "content-md5",
	}
	var names []string
	for name := range r.Params {
		lower := strings.ToLower(name)
		isArgument := slices.Contains(arguments, lower) || strings.HasSuffix(lower, "marker") ||
			strings.HasPrefix(lower, "max-") || strings.HasPrefix(lower, "x-amz-") || strings.HasPrefix(lower, "response-")
		if !isArgument {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, "&")
}

func (r *request) serveBucket(route string) error {
	switch route {
	case "HEAD":
		r.reply.Header.Set("X-Amz-Bucket-Region", r.bucket.region)
		return nil
	case "DELETE":
		return r.noContent(r.DeleteBucket(r.bucket.Name))
	case "GET":
		return r.listObjects()
	case "GET versions":
		return r.listVersions()
	case "GET uploads":
		return r.listUploads()
	case "GET location":
		return r.getLocation()
	case "GET versioning":
		return r.send("VersioningConfiguration", versioningConfiguration{r.bucket.versioning})
	case "GET tagging", "PUT tagging", "DELETE tagging":
		return r.serveTags(r.bucket.Tags)
	case "POST delete":
		return r.deleteObjects()
	default:
		return r.serveSetting()
	}
}

func (r *request) serveObject(route string) error {
	switch route {
	case "GET", "HEAD":
		return r.getObject()
	case "PUT":
		return r.putObject()
	case "DELETE":
		return r.deleteObject()
	case "POST uploads":
		return r.createUpload()
	case "PUT uploadId", "POST uploadId", "GET uploadId", "DELETE uploadId":
		return r.serveUpload()
	case "GET tagging", "PUT tagging", "DELETE tagging":
		o, err := r.bucket.find(r.at.Key, r.at.Version)
		if err != nil {
			return err
		}
		return r.serveTags(o.tags)
	default:
		return r.unknown()
	}
}

func (r *request) unknown() error {
	return apierr.NotImplemented("s3 " + r.HTTP.Method + " " + r.HTTP.URL.Path + "?" + r.subresource())
}

func (r *request) header(name string) string { return r.HTTP.Header.Get(name) }

func (r *request) noContent(err error) error {
	r.reply.Status = http.StatusNoContent
	return err
}
