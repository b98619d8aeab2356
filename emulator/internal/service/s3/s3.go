package s3

import (
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// maxObject bounds an object, however it is uploaded.
const maxObject = wire.MaxS3Body

// Store is the S3 state of one account, which all its regions share.
type Store struct {
	buckets map[string]*Bucket
	space   *Space
}

// NewStore returns the state of a new account.
func NewStore(space *Space) *Store { return &Store{buckets: map[string]*Bucket{}, space: space} }

// Service is an account's S3, as reached from one region.
type Service struct {
	env *cloud.Env
	*Store
}

// New returns the service for a store.
func New(env *cloud.Env, store *Store) *Service { return &Service{env: env, Store: store} }

// Bucket is a bucket with what it holds.
type Bucket struct {
	Name string
	Tags tag.Set

	region  string
	created time.Time
	// settings holds each configuration's document under the name of its subresource.
	settings   map[string][]byte
	versioning string
	// objects holds each key's versions, oldest first. No entry is empty.
	objects map[string][]*object
	uploads map[string]*upload
	space   *Space
}

// Names lists the buckets.
func (s *Service) Names() []string { return slices.Collect(maps.Keys(s.buckets)) }

// Bucket finds a bucket.
func (s *Service) Bucket(name string) (*Bucket, error) {
	if b := s.buckets[name]; b != nil {
		return b, nil
	}
	return nil, refusal(http.StatusNotFound, "NoSuchBucket", "The specified bucket does not exist")
}

// IsEmpty reports whether the bucket holds no version of any object, and no delete marker.
func (b *Bucket) IsEmpty() bool { return len(b.objects) == 0 }

// Read returns an object's content, which must not be changed. Its errors have the codes
// NoSuchBucket, NoSuchKey and NoSuchVersion.
func (s *Service) Read(at Location) ([]byte, error) {
	o, err := s.find(at)
	if err != nil {
		return nil, err
	}
	return o.body, nil
}

func (s *Service) find(at Location) (*object, error) {
	b, err := s.Bucket(at.Bucket)
	if err != nil {
		return nil, err
	}
	return b.find(at.Key, at.Version)
}

// CreateBucket makes a bucket in the service's region, with the settings that S3 gives a new one.
func (s *Service) CreateBucket(name string, objectLock bool) (*Bucket, error) {
	if !isBucketName(name) {
		return nil, apierr.New("InvalidBucketName", "The specified bucket is not valid.")
	}
	if s.buckets[name] != nil {
		return nil, refusal(http.StatusConflict, "BucketAlreadyOwnedByYou", "Your previous request to create the named bucket succeeded and you already own it.")
	}
	b := &Bucket{
		Name: name, Tags: tag.Set{}, region: s.env.Region, created: s.env.Now(),
		objects: map[string][]*object{}, uploads: map[string]*upload{}, space: s.space,
		settings: map[string][]byte{"publicAccessBlock": []byte(blockAllPublicAccess), "ownershipControls": []byte(ownerEnforced)},
	}
	if objectLock {
		b.versioning, b.settings["object-lock"] = versioningEnabled, []byte(objectLockEnabled)
	}
	s.buckets[name] = b
	return b, nil
}

func isBucketName(name string) bool {
	_, notAddress := netip.ParseAddr(name)
	return len(name) >= 3 && len(name) <= 63 && strings.Trim(name, cloud.LowerAlnum+".-") == "" &&
		strings.Trim(name, ".-") == name && !strings.Contains(name, "..") && notAddress != nil
}

// DeleteBucket deletes a bucket that is empty.
func (s *Service) DeleteBucket(name string) error {
	switch b, err := s.Bucket(name); {
	case err != nil:
		return err
	case b.IsEmpty():
		for _, u := range b.uploads {
			b.dropUpload(u)
		}
		delete(s.buckets, name)
		return nil
	case b.versioning != "":
		return refusal(http.StatusConflict, "BucketNotEmpty", "The bucket you tried to delete is not empty. You must delete all versions in the bucket.")
	default:
		return refusal(http.StatusConflict, "BucketNotEmpty", "The bucket you tried to delete is not empty")
	}
}

func refusal(status int, code, message string) error {
	return &apierr.Error{Status: status, Code: code, Message: message}
}
