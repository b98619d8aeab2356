package registry

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
)

// AWS's default quotas, for each kind of extension.
const (
	maxExtensions = 50
	maxVersions   = 50
)

// This emulator's limits on history. The oldest is forgotten first.
const (
	maxRegistrations      = 1000
	maxDeprecatedVersions = 50
)

// registration is one call of RegisterType. It has always ended by the next request.
type registration struct {
	token, clientToken string
	typeARN            string
	// version is nil if it failed, and failure then says why.
	version *version
	failure error
}

func (g *registration) status() types.RegistrationStatus {
	if g.failure != nil {
		return types.RegistrationStatusFailed
	}
	return types.RegistrationStatusComplete
}

func (g *registration) description() string {
	if g.failure == nil {
		return "Deployment is currently in DEPLOY_STAGE of status COMPLETED"
	}
	return fmt.Sprintf("Deployment is currently in VALIDATION_STAGE of status FAILED; Next is DEPLOY_STAGE with status CANCELLED\n"+
		"Deployment failed with error. Error message: [%s] %v", g.token, g.failure)
}

// RegisterType adds a version of an extension. A package that is there but unsound is accepted,
// and its registration fails.
func (r *Registry) RegisterType(in *cloudformation.RegisterTypeInput) (*cloudformation.RegisterTypeOutput, error) {
	g, err := r.register(in)
	if err != nil {
		return nil, err
	}
	return &cloudformation.RegisterTypeOutput{RegistrationToken: &g.token}, nil
}

func (r *Registry) register(in *cloudformation.RegisterTypeInput) (*registration, error) {
	kind, name := cmp.Or(in.Type, types.RegistryTypeResource), aws.ToString(in.TypeName)
	if err := checkName(kind, name); err != nil {
		return nil, err
	}
	g := &registration{clientToken: aws.ToString(in.ClientRequestToken), typeARN: r.arn(kind, name)}
	for _, earlier := range r.registrations {
		if g.clientToken != "" && earlier.clientToken == g.clientToken && earlier.typeARN == g.typeARN {
			return earlier, nil
		}
	}
	if err := r.checkQuotas(kind, name); err != nil {
		return nil, err
	}
	archive, found := r.objects(aws.ToString(in.SchemaHandlerPackage))
	if !found {
		return nil, refusal("Error validating schemaHandlerPackage. Check the permissions on the bucket and object in your account and try again.")
	}
	g.token = r.env.IDs.UUID()
	v := &version{created: r.env.Now(), role: in.ExecutionRoleArn, logging: in.LoggingConfig}
	if v.contents, g.failure = unpack(archive, kind, name); g.failure == nil {
		r.add(kind, name, v)
		g.version = v
	}
	if r.registrations = append(r.registrations, g); len(r.registrations) > maxRegistrations {
		r.registrations = slices.Delete(r.registrations, 0, 1)
	}
	return g, nil
}

func checkName(kind types.RegistryType, name string) error {
	organization, _, _ := strings.Cut(name, "::")
	if slices.Contains([]string{"alexa", "amzn", "amazon", "aws", "custom", "dev"}, strings.ToLower(organization)) {
		return refusal("The organization namespace '%s' is reserved.", organization)
	}
	if (strings.Count(name, "::") == 3) != (kind == types.RegistryTypeModule) {
		return refusal("The name of a module, and of no other extension, must end with ::MODULE.")
	}
	return nil
}

func (r *Registry) checkQuotas(kind types.RegistryType, name string) error {
	if e := r.extensions[r.arn(kind, name)]; e != nil && !e.defaultVersion.deprecated {
		if len(e.live()) >= maxVersions {
			return refusal("Maximum number of versions (%d) exceeded for '%s'. Deregister a version and try again.", maxVersions, name)
		}
		return nil
	}
	live := 0
	for _, e := range r.extensions {
		if e.kind == kind && !e.defaultVersion.deprecated {
			live++
		}
	}
	if live >= maxExtensions {
		return refusal("Maximum number of private types (%d) exceeded. Deregister a type and try again.", maxExtensions)
	}
	return nil
}

// add numbers a version. The first live one is the default.
func (r *Registry) add(kind types.RegistryType, name string, v *version) {
	arn := r.arn(kind, name)
	if r.extensions[arn] == nil {
		r.extensions[arn] = &extension{kind: kind, name: name, arn: arn}
	}
	e := r.extensions[arn]
	e.versions = append(e.versions, v)
	e.registered++
	v.id = fmt.Sprintf("%08d", e.registered)
	v.arn = arn + "/" + v.id
	if e.defaultVersion == nil || e.defaultVersion.deprecated {
		e.defaultVersion = v
	}
	for len(e.versions)-len(e.live()) > maxDeprecatedVersions {
		oldest := slices.IndexFunc(e.versions, func(v *version) bool { return v.deprecated })
		e.versions = slices.Delete(e.versions, oldest, oldest+1)
	}
}

// DescribeTypeRegistration says how a registration ended.
func (r *Registry) DescribeTypeRegistration(in *cloudformation.DescribeTypeRegistrationInput) (*cloudformation.DescribeTypeRegistrationOutput, error) {
	token := aws.ToString(in.RegistrationToken)
	i := slices.IndexFunc(r.registrations, func(g *registration) bool { return g.token == token })
	if i < 0 {
		return nil, refusal("No registration with token '%s' was found.", token)
	}
	g := r.registrations[i]
	out := &cloudformation.DescribeTypeRegistrationOutput{ProgressStatus: g.status(), Description: new(g.description())}
	if g.version != nil {
		out.TypeArn, out.TypeVersionArn = &g.typeARN, &g.version.arn
	}
	return out, nil
}

// SetTypeDefaultVersion chooses the version that stacks use.
func (r *Registry) SetTypeDefaultVersion(in *cloudformation.SetTypeDefaultVersionInput) (*cloudformation.SetTypeDefaultVersionOutput, error) {
	if _, err := r.setDefault(selector{in.Arn, in.Type, in.TypeName, in.VersionId}); err != nil {
		return nil, err
	}
	return &cloudformation.SetTypeDefaultVersionOutput{}, nil
}

func (r *Registry) setDefault(s selector) (*extension, error) {
	e, v, err := r.find(s)
	switch {
	case err != nil:
		return nil, err
	case v == nil:
		return nil, refusal("A version must be specified, by VersionId or in the Arn.")
	case v.deprecated:
		return nil, notFound(v.arn)
	}
	e.defaultVersion = v
	return e, nil
}

// DeregisterType deprecates a version, or an extension that has only its default version left.
func (r *Registry) DeregisterType(in *cloudformation.DeregisterTypeInput) (*cloudformation.DeregisterTypeOutput, error) {
	e, v, err := r.find(selector{in.Arn, in.Type, in.TypeName, in.VersionId})
	switch {
	case err != nil:
	case v == nil:
		err = e.deregister()
	case v.deprecated:
		err = notFound(v.arn)
	case e.isDefault(v):
		// The API reference says that the last version takes its type with it. Recordings show this.
		err = refusal("Version '%s' is the default version and cannot be deregistered. Deregister the resource type '%s' instead.", v.id, e.name)
	default:
		v.deprecated = true
	}
	if err != nil {
		return nil, err
	}
	return &cloudformation.DeregisterTypeOutput{}, nil
}

func (e *extension) deregister() error {
	switch len(e.live()) {
	case 0:
		return notFound(e.name)
	case 1:
		e.defaultVersion.deprecated = true
		return nil
	default:
		return refusal("This type has more than one active version. Please deregister non-default active versions before attempting to deregister the type.")
	}
}
