package s3

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// homeRegion is the one that a location constraint leaves unsaid.
const homeRegion = "us-east-1"

type owner struct{ ID string }

func (s *Service) owner() *owner {
	return &owner{ID: fmt.Sprintf("%x", sha256.Sum256([]byte(s.env.Account)))}
}

func (r *request) createBucket() error {
	var configuration struct {
		LocationConstraint string
		Tags               []tagElement `xml:"Tags>Tag"`
	}
	if len(r.Body) > 0 {
		if err := parse(r.Body, &configuration); err != nil {
			return err
		}
	}
	region := cmp.Or(configuration.LocationConstraint, homeRegion)
	if r.env.Region != homeRegion && region != r.env.Region {
		return apierr.New("IllegalLocationConstraintException", "The %s location constraint is incompatible for the region specific endpoint this request was sent to.",
			cmp.Or(configuration.LocationConstraint, "unspecified"))
	}
	r.reply.Header.Set("Location", "/"+r.at.Bucket)
	// In its oldest region S3 lets an owner create a bucket again.
	if existing := r.buckets[r.at.Bucket]; existing != nil && existing.region == homeRegion && region == homeRegion {
		return nil
	}
	tags := tag.Set{}
	if err := addTags(tags, configuration.Tags); err != nil {
		return err
	}
	b, err := r.CreateBucket(r.at.Bucket, strings.EqualFold(r.header("X-Amz-Bucket-Object-Lock-Enabled"), "true"))
	if err != nil {
		return err
	}
	b.region, b.Tags = region, tags
	return nil
}

func (r *request) listBuckets() error {
	type entry struct {
		Name         string
		CreationDate timestamp
	}
	limit, _ := strconv.ParseInt(r.Params.Get("max-buckets"), 10, 32)
	page, next, err := paging.Page(r.env, paging.Rule{Size: 10000, BadToken: "InvalidArgument"},
		paging.Request{Token: new(r.Params.Get("continuation-token")), Limit: new(int32(limit))}, r.buckets,
		func(b *Bucket) bool {
			return strings.HasPrefix(b.Name, r.Params.Get("prefix")) && cmp.Or(r.Params.Get("bucket-region"), b.region) == b.region
		})
	if err != nil {
		return err
	}
	var result struct {
		Owner             *owner
		Buckets           struct{ Bucket []entry }
		ContinuationToken *string
	}
	result.Owner, result.ContinuationToken = r.owner(), next
	result.Buckets.Bucket = paging.Convert(page, func(b *Bucket) entry { return entry{b.Name, timestamp(b.created)} })
	return r.send("ListAllMyBucketsResult", result)
}

func (r *request) getLocation() error {
	return r.send("LocationConstraint", strings.TrimPrefix(r.bucket.region, homeRegion))
}
