package proxy

import (
	"bufio"
	"bytes"
	"crypto/md5"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"net/textproto"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/httpcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/normalise"
	"github.com/cfn-parity/cfn-parity/internal/template"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// maxBody bounds one request, which is held in memory to be signed. Tools upload larger assets in parts.
const maxBody = 128 << 20

// unwrap reads a request, and takes from it what belongs to its signature and its connection.
func (p *Proxy) unwrap(w http.ResponseWriter, r *http.Request, call *wire.Call) (*httpcall.Request, error) {
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "a request was larger than the limit of %d MiB", maxBody>>20)
	if r.ContentLength > maxBody {
		return nil, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	} else if err != nil {
		return nil, refuse(http.StatusBadRequest, "a request was cut short")
	}
	request := &httpcall.Request{
		Service: call.Service, Region: call.Region, Method: r.Method, Header: r.Header.Clone(), Body: body,
		URL: &url.URL{Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: unsignedQuery(r.URL.RawQuery)},
	}
	if strings.HasPrefix(r.Header.Get("X-Amz-Content-Sha256"), "STREAMING-") && joinChunks(request) != nil {
		return nil, refuse(http.StatusBadRequest, "a request's aws-chunked body was malformed")
	}
	dropHeaders(request.Header, "Authorization", "X-Amz-Date", "X-Amz-Security-Token", "X-Amz-Content-Sha256", "Content-Length", "Expect")
	p.pointAtS3(request)
	return request, nil
}

// dropHeaders removes the named headers, and those that concern only one connection.
func dropHeaders(header http.Header, names ...string) {
	for _, name := range append(names, "Connection", "Keep-Alive", "Proxy-Authorization", "Proxy-Connection", "Te", "Trailer", "Transfer-Encoding", "Upgrade") {
		header.Del(name)
	}
}

func unsignedQuery(query string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		name, _, _ := strings.Cut(parameter, "=")
		return slices.Contains([]string{
			"X-Amz-Algorithm", "X-Amz-Credential", "X-Amz-Date", "X-Amz-Expires", "X-Amz-SignedHeaders", "X-Amz-Signature", "X-Amz-Security-Token",
		}, name)
	}), "&")
}

// joinChunks undoes aws-chunked, whose chunks may each be signed. Its trailers become headers.
func joinChunks(r *httpcall.Request) error {
	reader := textproto.NewReader(bufio.NewReader(bytes.NewReader(r.Body)))
	var joined bytes.Buffer
	for {
		line, err := reader.ReadLine()
		digits, _, _ := strings.Cut(line, ";")
		size, malformed := strconv.ParseUint(digits, 16, 31)
		if err = errors.Join(err, malformed); err != nil {
			return err
		}
		if size == 0 {
			break
		}
		if _, err := io.CopyN(&joined, reader.R, int64(size)); err != nil {
			return err
		}
		if end, err := reader.ReadLine(); err != nil || end != "" {
			return io.ErrUnexpectedEOF
		}
	}
	trailers, _ := reader.ReadMIMEHeader() // there may be none, and no blank line after them
	for name, values := range trailers {
		if strings.HasPrefix(name, "X-Amz-Checksum-") {
			r.Header[name] = values
		}
	}
	encodings := strings.FieldsFunc(strings.Join(r.Header.Values("Content-Encoding"), ","), func(c rune) bool { return c == ',' || c == ' ' })
	dropHeaders(r.Header, "Content-Encoding", "X-Amz-Decoded-Content-Length", "X-Amz-Trailer")
	if encodings = slices.DeleteFunc(encodings, func(name string) bool { return name == "aws-chunked" }); len(encodings) > 0 {
		r.Header.Set("Content-Encoding", strings.Join(encodings, ","))
	}
	r.Body = joined.Bytes()
	return nil
}

// pointAtS3 mends the URLs of uploaded templates. Tools make those from the endpoint that they were
// given, and CloudFormation could not read one that leads to the proxy.
func (p *Proxy) pointAtS3(r *httpcall.Request) {
	own, s3 := p.URL()+"/", "https://s3."+r.Region+"."+normalise.URLSuffix(p.target.Identity.Partition)+"/"
	switch {
	case r.Service == "cloudformation" && r.IsForm():
		r.Body = bytes.ReplaceAll(r.Body, []byte(url.QueryEscape(own)), []byte(url.QueryEscape(s3)))
	case r.Service == "s3" && len(r.Body) <= template.MaxBytes && !r.URL.Query().Has("uploadId") && utf8.Valid(r.Body) && bytes.Contains(r.Body, []byte(own)):
		r.Body = bytes.ReplaceAll(r.Body, []byte(own), []byte(s3))
		for name := range r.Header {
			if strings.HasPrefix(name, "X-Amz-Checksum-") || name == "X-Amz-Sdk-Checksum-Algorithm" {
				r.Header.Del(name)
			}
		}
		sum := md5.Sum(r.Body)
		r.Header.Set("Content-Md5", base64.StdEncoding.EncodeToString(sum[:]))
	}
}
