package s3

import (
	"bytes"
	"cmp"
	"crypto/md5"
	"encoding/hex"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

const (
	minPart  = 5 << 20
	maxParts = 10000
)

// upload is a multipart upload in progress.
type upload struct {
	id      string
	object  *object
	started time.Time
	parts   map[int]part
	size    int
}

type part struct {
	Number       int `xml:"PartNumber"`
	ETag         string
	Size         int
	LastModified *timestamp

	body []byte
}

type uploadElement struct {
	Bucket    string `xml:",omitempty"`
	Key       string
	ID        string `xml:"UploadId"`
	Initiated *timestamp
	Part      []part
}

func (r *request) createUpload() error {
	o, err := r.newObject()
	if err != nil {
		return err
	}
	u := &upload{id: r.env.IDs.Text(cloud.Alnum, 64), object: o, started: r.env.Now(), parts: map[int]part{}}
	if err := r.space.take(u.cost(), 0); err != nil {
		return err
	}
	r.bucket.uploads[u.id] = u
	return r.send("InitiateMultipartUploadResult", uploadElement{Bucket: r.bucket.Name, Key: o.key, ID: u.id})
}

func (r *request) listUploads() error {
	result := struct {
		Bucket      string
		IsTruncated bool
		Upload      []uploadElement
	}{Bucket: r.bucket.Name}
	for _, u := range r.bucket.uploads {
		if strings.HasPrefix(u.object.key, r.Params.Get("prefix")) {
			result.Upload = append(result.Upload, uploadElement{Key: u.object.key, ID: u.id, Initiated: new(timestamp(u.started))})
		}
	}
	slices.SortFunc(result.Upload, func(a, b uploadElement) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.ID, b.ID)) })
	return r.send("ListMultipartUploadsResult", result)
}

func (r *request) serveUpload() error {
	u := r.bucket.uploads[r.Params.Get("uploadId")]
	if u == nil || u.object.key != r.at.Key {
		return refusal(http.StatusNotFound, "NoSuchUpload", "The specified upload does not exist. The upload ID may be invalid, or the upload may have been aborted or completed.")
	}
	switch r.HTTP.Method {
	case http.MethodPut:
		return r.putPart(u)
	case http.MethodPost:
		return r.completeUpload(u)
	case http.MethodGet:
		parts := slices.SortedFunc(maps.Values(u.parts), func(a, b part) int { return a.Number - b.Number })
		return r.send("ListPartsResult", uploadElement{Bucket: r.bucket.Name, Key: r.at.Key, ID: u.id, Part: parts})
	default:
		r.bucket.dropUpload(u)
		return r.noContent(nil)
	}
}

func (r *request) putPart(u *upload) error {
	number, err := strconv.Atoi(r.Params.Get("partNumber"))
	if err != nil || number < 1 || number > maxParts {
		return apierr.New("InvalidArgument", "Part number must be an integer between 1 and %d, inclusive", maxParts)
	}
	copying, read := r.header("X-Amz-Copy-Source") != "", r.payload
	if copying {
		read = r.copiedPart
	}
	body, checksums, err := read()
	if err != nil {
		return err
	}
	size := u.size - u.parts[number].Size + len(body)
	if size > maxObject {
		return apierr.New("EntityTooLarge", "The object is larger than this emulator's limit of %d MiB", maxObject>>20)
	}
	growth := size - u.size
	if _, replaces := u.parts[number]; !replaces {
		growth += overhead
	}
	if err := r.space.take(growth, 0); err != nil {
		return err
	}
	p := part{Number: number, ETag: etagOf(body), Size: len(body), LastModified: new(timestamp(r.env.Now())), body: body}
	u.parts[number], u.size = p, size
	if copying {
		return r.send("CopyPartResult", copyResult{p.ETag, *p.LastModified})
	}
	maps.Copy(r.reply.Header, checksums)
	r.reply.Header.Set("Etag", p.ETag)
	return nil
}

func (r *request) copiedPart() ([]byte, http.Header, error) {
	source, err := r.copySource()
	if err != nil {
		return nil, nil, err
	}
	switch first, end, ranged := parseRange(r.header("X-Amz-Copy-Source-Range"), len(source.body)); {
	case !ranged:
		return source.body, nil, nil
	case first >= end:
		return nil, nil, invalidRange()
	default:
		return bytes.Clone(source.body[first:end]), nil, nil // a slice would keep all of the source alive
	}
}

func (r *request) completeUpload(u *upload) error {
	var wanted struct{ Part []part }
	if err := parse(r.Body, &wanted); err != nil {
		return err
	}
	if len(wanted.Part) == 0 {
		return malformedXML()
	}
	var bodies [][]byte
	digests := md5.New()
	for i, named := range wanted.Part {
		p, uploaded := u.parts[named.Number]
		switch {
		case !uploaded || strings.Trim(p.ETag, `"`) != strings.Trim(named.ETag, `"`):
			return apierr.New("InvalidPart", "One or more of the specified parts could not be found.  The part may not have been uploaded, or the specified entity tag may not match the part's entity tag.")
		case i > 0 && named.Number <= wanted.Part[i-1].Number:
			return apierr.New("InvalidPartOrder", "The list of parts was not in ascending order. Parts must be ordered by part number.")
		case i < len(wanted.Part)-1 && p.Size < minPart:
			return apierr.New("EntityTooSmall", "Your proposed upload is smaller than the minimum allowed size")
		}
		digest, _ := hex.DecodeString(strings.Trim(p.ETag, `"`))
		digests.Write(digest)
		bodies = append(bodies, p.body)
	}
	o := u.object
	o.body, o.etag = bytes.Join(bodies, nil), fmt.Sprintf(`"%x-%d"`, digests.Sum(nil), len(bodies))
	if err := r.commit(o, u.cost()); err != nil {
		return err
	}
	r.bucket.dropUpload(u)
	location := r.env.Endpoint + r.HTTP.URL.EscapedPath()
	return r.send("CompleteMultipartUploadResult", struct{ Location, Bucket, Key, ETag string }{location, r.bucket.Name, o.key, o.etag})
}
