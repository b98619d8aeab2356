package toolread

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"net/http"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// The members are those of GetFunction that a function's properties give.
type (
	function struct {
		Configuration configuration
		Code          code
		Tags          map[string]string
	}
	configuration struct {
		FunctionName, FunctionArn, Runtime, Role, Handler, CodeSha256 string
		Description                                                   *string
		CodeSize                                                      *int
		Timeout, MemorySize                                           int32
		LastModified, Version, State, LastUpdateStatus, PackageType   string
		Architectures                                                 []string
		Environment                                                   *environment
		Layers                                                        []layer
	}
	environment struct{ Variables map[string]string }
	layer       struct{ Arn string }
	code        struct {
		RepositoryType string
		ImageURI       string `wire:"ImageUri"`
	}
)

// Lambda answers GetFunction for a function's latest version, and refuses any other call.
func Lambda(region *provider.Region, call *wire.Call, requestID string) wire.Reply {
	name, isFunction := strings.CutPrefix(call.HTTP.URL.Path, "/2015-03-31/functions/")
	if !isFunction || name == "" || strings.Contains(name, "/") || call.HTTP.Method != http.MethodGet {
		return wire.Failure(call, wire.Unknown(call), requestID)
	}
	// A name may be an ARN, or its end from the account on.
	if start, rest, found := strings.Cut(name, ":function:"); found {
		if start != region.Env.Account && start+":" != region.Env.ARN("lambda", "") {
			return wire.Failure(call, apierr.NotImplemented("GetFunction in another account or region"), requestID)
		}
		name = rest
	}
	name, qualifier, _ := strings.Cut(name, ":")
	found, exists := region.Find("AWS::Lambda::Function", name)
	switch {
	case !exists:
		absent := apierr.New("ResourceNotFoundException", "Function not found: %s", region.Env.ARN("lambda", "function:"+name))
		return wire.Failure(call, absent.WithStatus(http.StatusNotFound), requestID)
	case cmp.Or(qualifier, call.Params.Get("Qualifier"), "$LATEST") != "$LATEST":
		return wire.Failure(call, apierr.NotImplemented("GetFunction of a version or an alias"), requestID)
	}
	return wire.RESTReply(call, describeFunction(region, found), requestID)
}

func describeFunction(region *provider.Region, found provider.Resource) *function {
	p := found.Properties
	c := configuration{
		FunctionName: found.PhysicalID, FunctionArn: region.Env.ARN("lambda", "function:"+found.PhysicalID),
		Runtime: p.Text("Runtime"), Role: p.Text("Role"), Handler: p.Text("Handler"), Description: new(p.Text("Description")),
		LastModified: found.Modified.UTC().Format("2006-01-02T15:04:05.000-0700"), Version: "$LATEST", State: "Active",
		LastUpdateStatus: "Successful", PackageType: cmp.Or(p.Text("PackageType"), "Zip"), Architectures: []string{"x86_64"},
	}
	c.Timeout, _ = p.Number("Timeout", 3) // both were checked when the function was made
	c.MemorySize, _ = p.Number("MemorySize", 128)
	if p.Has("Architectures") {
		c.Architectures = p.Texts("Architectures")
	}
	if variables := p.Object("Environment").Object("Variables"); len(variables) > 0 {
		c.Environment = &environment{map[string]string{}}
		for key := range variables {
			c.Environment.Variables[key] = variables.Text(key)
		}
	}
	for _, arn := range p.Texts("Layers") {
		c.Layers = append(c.Layers, layer{arn})
	}
	source := p.Object("Code")
	if archive, held := region.Services.ForStacks().Object(source.Text("S3Bucket"), source.Text("S3Key")); held {
		digest := sha256.Sum256(archive)
		c.CodeSha256, c.CodeSize = base64.StdEncoding.EncodeToString(digest[:]), new(len(archive))
	}
	out := &function{Configuration: c, Code: code{RepositoryType: "S3"}, Tags: map[string]string{}}
	if source.Has("ImageUri") {
		out.Code = code{"ECR", source.Text("ImageUri")}
	}
	maps.Copy(out.Tags, found.StackTags)
	for _, tag := range p.Objects("Tags") {
		out.Tags[tag.Text("Key")] = tag.Text("Value")
	}
	return out
}
