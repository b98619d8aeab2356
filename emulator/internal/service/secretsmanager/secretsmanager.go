package secretsmanager

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

const (
	currentStage  = "AWSCURRENT"
	previousStage = "AWSPREVIOUS"
	maxVersions   = 100
	maxStages     = 20
	maxValue      = 65536
	// suffixLength is that of the random letters that end a secret's ARN.
	suffixLength = 6
)

// Service is Secrets Manager in one region of one account.
type Service struct {
	env     *cloud.Env
	secrets map[string]*Secret
}

// Secret is a secret with its versions.
type Secret struct {
	ARN, Name, Description, KMSKeyID string
	Tags                             tag.Set

	created  time.Time
	deleted  *time.Time
	versions []*version
	// stages maps a staging label to the one version that has it.
	stages map[string]*version
}

// IsDeleted reports whether the secret only waits for its recovery window to end.
func (s *Secret) IsDeleted() bool { return s.deleted != nil }

type version struct {
	id      string
	text    *string
	binary  []byte
	created time.Time
}

// New returns a Secrets Manager with no secrets.
func New(env *cloud.Env) *Service { return &Service{env: env, secrets: map[string]*Secret{}} }

// ARNs lists the secrets.
func (s *Service) ARNs() []string {
	return paging.Convert(slices.Collect(maps.Values(s.secrets)), func(secret *Secret) string { return secret.ARN })
}

// Find finds a secret, which the caller may change, by name, ARN or an ARN without its suffix.
func (s *Service) Find(id string) (*Secret, error) {
	name := strings.TrimPrefix(id, s.env.ARN("secretsmanager", "secret:"))
	if secret := s.secrets[name[:max(len(name)-suffixLength-1, 0)]]; secret != nil && secret.ARN == id {
		return secret, nil
	}
	if secret := s.secrets[name]; secret != nil {
		return secret, nil
	}
	return nil, apierr.New("ResourceNotFoundException", "Secrets Manager can't find the specified secret.")
}

// findUsable is like Find, but refuses a secret that is waiting to be deleted.
func (s *Service) findUsable(id string) (*Secret, error) {
	secret, err := s.Find(id)
	if err == nil && secret.deleted != nil {
		return nil, apierr.New("InvalidRequestException", "You can't perform this operation on the secret because it was marked for deletion.")
	}
	return secret, err
}

// Create makes a secret with no value.
func (s *Service) Create(name string) (*Secret, error) {
	switch existing := s.secrets[name]; {
	case name == "" || len(name) > 512 || strings.Trim(name, cloud.Alnum+"-/_+=.@!") != "":
		return nil, apierr.New("ValidationException", "Invalid name. Must be a valid name containing alphanumeric characters, or any of the following: -/_+=.@!")
	case existing != nil && existing.deleted != nil:
		return nil, apierr.New("InvalidRequestException", "You can't create this secret because a secret with this name is already scheduled for deletion.")
	case existing != nil:
		return nil, apierr.New("ResourceExistsException", "The operation failed because the secret %s already exists.", name)
	}
	secret := &Secret{
		ARN:  s.env.ARN("secretsmanager", "secret:"+name+"-"+s.env.IDs.Text(cloud.Alnum, suffixLength)),
		Name: name, Tags: tag.Set{}, created: s.env.Now(), stages: map[string]*version{},
	}
	s.secrets[name] = secret
	return secret, nil
}

// Remove deletes a secret at once, if it exists.
func (s *Service) Remove(id string) {
	if secret, err := s.Find(id); err == nil {
		delete(s.secrets, secret.Name)
	}
}

// SetText gives a secret a new current value.
func (s *Service) SetText(id, text string) error {
	_, err := s.putSecretValue(&valueInput{SecretID: id, SecretString: &text})
	return err
}

// Text reads a secret's value. With neither a stage nor a version's id it is the current one.
func (s *Service) Text(id, stage, versionID string) (string, error) {
	out, err := s.getSecretValue(&getInput{SecretID: id, VersionStage: stage, VersionID: versionID})
	if err != nil {
		return "", err
	}
	return aws.ToString(out.SecretString), nil
}

func (secret *Secret) version(id string) *version {
	if i := slices.IndexFunc(secret.versions, func(v *version) bool { return v.id == id }); i >= 0 {
		return secret.versions[i]
	}
	return nil
}

func (secret *Secret) stagesOf(v *version) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(secret.stages)), func(stage string) bool { return secret.stages[stage] != v })
}

// add adds a version and moves stages to it. Past the limit, the oldest one with no stage goes.
func (secret *Secret) add(v *version, stages []string) {
	if len(stages) == 0 || len(secret.versions) == 0 {
		stages = append(stages, currentStage)
	}
	if current := secret.stages[currentStage]; current != nil && slices.Contains(stages, currentStage) {
		secret.stages[previousStage] = current
	}
	for _, stage := range stages {
		secret.stages[stage] = v
	}
	if secret.versions = append(secret.versions, v); len(secret.versions) > maxVersions {
		if i := slices.IndexFunc(secret.versions, func(old *version) bool { return len(secret.stagesOf(old)) == 0 }); i >= 0 {
			secret.versions = slices.Delete(secret.versions, i, i+1)
		}
	}
}
