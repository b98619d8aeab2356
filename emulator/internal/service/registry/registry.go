package registry

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Objects reads an object from the emulator's own S3.
type Objects func(url string) (body []byte, found bool)

// Registry is the registry of one region.
type Registry struct {
	env     *cloud.Env
	objects Objects
	// extensions are keyed by ARN. A deregistered one stays, since its version ids never restart.
	extensions    map[string]*extension
	registrations []*registration
}

// extension is a private resource type, module or hook.
type extension struct {
	kind      types.RegistryType
	name, arn string
	// versions are oldest first, and there is at least one.
	versions []*version
	// registered counts every version that there has been.
	registered int
	// defaultVersion is deprecated only when all of them are.
	defaultVersion *version
}

type version struct {
	id, arn    string
	created    time.Time
	deprecated bool
	role       *string
	logging    *types.LoggingConfig
	contents
}

// New returns an empty registry.
func New(env *cloud.Env, objects Objects) *Registry {
	return &Registry{env: env, objects: objects, extensions: map[string]*extension{}}
}

// Schema returns the default version of a private resource type, if it was ever registered, and
// whether a template may use it now.
func (r *Registry) Schema(name string) (t *schema.Type, usable bool) {
	e := r.extensions[r.arn(types.RegistryTypeResource, name)]
	if e == nil {
		return nil, false
	}
	v := e.defaultVersion
	return v.schema, !v.deprecated && v.provisioning != types.ProvisioningTypeNonProvisionable
}

func (r *Registry) arn(kind types.RegistryType, name string) string {
	return r.env.ARN("cloudformation", arnResource(kind, name))
}

func arnResource(kind types.RegistryType, name string) string {
	return "type/" + strings.ToLower(string(kind)) + "/" + strings.ReplaceAll(name, "::", "-")
}

// sorted lists the extensions in order of ARN.
func (r *Registry) sorted() []*extension {
	return slices.SortedFunc(maps.Values(r.extensions), func(a, b *extension) int { return strings.Compare(a.arn, b.arn) })
}

func (e *extension) live() []*version {
	return slices.DeleteFunc(slices.Clone(e.versions), func(v *version) bool { return v.deprecated })
}

func (e *extension) isDefault(v *version) bool { return v == e.defaultVersion && !v.deprecated }

func (v *version) status() types.DeprecatedStatus {
	if v.deprecated {
		return types.DeprecatedStatusDeprecated
	}
	return types.DeprecatedStatusLive
}

// selector is how a request names an extension, and perhaps one of its versions.
type selector struct {
	arn             *string
	kind            types.RegistryType
	name, versionID *string
}

// find returns the extension, and the version if the selector names one.
func (r *Registry) find(s selector) (*extension, *version, error) {
	arn, versionID, shown := aws.ToString(s.arn), aws.ToString(s.versionID), aws.ToString(s.arn)
	switch {
	case arn != "" && s.name == nil:
		if parts := strings.Split(arn, "/"); len(parts) == 4 {
			arn, versionID = strings.Join(parts[:3], "/"), parts[3]
		}
	case arn == "" && s.name != nil && s.kind != "":
		arn, shown = r.arn(s.kind, *s.name), *s.name
	default:
		return nil, nil, refusal("Either Arn, or TypeName and Type, must be specified.")
	}
	e := r.extensions[arn]
	if e == nil {
		return nil, nil, notFound(shown)
	}
	if versionID == "" {
		return e, nil, nil
	}
	i := slices.IndexFunc(e.versions, func(v *version) bool { return v.id == versionID })
	if i < 0 {
		return nil, nil, notFound(e.arn + "/" + versionID)
	}
	return e, e.versions[i], nil
}

func refusal(format string, args ...any) *apierr.Error {
	return apierr.New("CFNRegistryException", format, args...)
}

func notFound(name string) *apierr.Error {
	return apierr.New("TypeNotFoundException", "The type '%s' cannot be found.", name).WithStatus(http.StatusNotFound)
}
