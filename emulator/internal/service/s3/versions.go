package s3

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
)

// nullVersion is the id of what is written while versioning is not enabled.
const nullVersion = "null"

// object is one version of a key. Its body never changes, so replies can share it.
type object struct {
	key, version, etag string
	body               []byte
	// header holds the metadata that a read gives back, and checksums those that it gives on request.
	header, checksums http.Header
	tags              tag.Set
	modified          time.Time
	isDeleteMarker    bool
}

func (b *Bucket) find(key, version string) (*object, error) {
	for _, o := range slices.Backward(b.objects[key]) {
		if version != "" && o.version != version {
			continue
		}
		if !o.isDeleteMarker {
			return o, nil
		}
		break
	}
	if version != "" {
		return nil, refusal(http.StatusNotFound, "NoSuchVersion", "The specified version does not exist.")
	}
	return nil, refusal(http.StatusNotFound, "NoSuchKey", "The specified key does not exist.")
}

// add makes an object the latest version of its key.
func (r *request) add(o *object) {
	o.modified, o.version = r.env.Now(), nullVersion
	if r.bucket.versioning == versioningEnabled {
		o.version = r.env.IDs.Text(cloud.Alnum, 32)
	} else {
		r.bucket.removeVersion(o.key, nullVersion)
	}
	r.bucket.objects[o.key] = append(r.bucket.objects[o.key], o)
}

// overwritten returns the version that writing a key would remove, or nil.
func (b *Bucket) overwritten(key string) *object {
	if b.versioning == versioningEnabled {
		return nil
	}
	o, _ := b.find(key, nullVersion)
	return o
}

// removeVersion returns what it removed, or nil.
func (b *Bucket) removeVersion(key, version string) *object {
	versions := b.objects[key]
	i := slices.IndexFunc(versions, func(o *object) bool { return o.version == version })
	if i < 0 {
		return nil
	}
	removed := versions[i]
	b.space.free(removed.cost())
	if b.objects[key] = slices.Delete(versions, i, i+1); len(versions) == 1 {
		delete(b.objects, key)
	}
	return removed
}

// Empty removes every version of every object, and every delete marker.
func (b *Bucket) Empty() {
	for _, versions := range b.objects {
		for _, o := range versions {
			b.space.free(o.cost())
		}
	}
	clear(b.objects)
}

// deletion is what deleting a key, or one version of it, did.
type deletion struct {
	Key             string
	Version         string `xml:"VersionId,omitempty"`
	DeleteMarker    bool   `xml:",omitempty"`
	MarkerVersionID string `xml:"DeleteMarkerVersionId,omitempty"`
}

func (r *request) remove(key, version string) deletion {
	done := deletion{Key: key, Version: version}
	var touched *object
	if version != "" || r.bucket.versioning == "" {
		touched = r.bucket.removeVersion(key, cmp.Or(version, nullVersion))
	} else {
		touched = &object{key: key, isDeleteMarker: true}
		r.add(touched)
	}
	if touched != nil && touched.isDeleteMarker {
		done.DeleteMarker, done.MarkerVersionID = true, touched.version
	}
	return done
}

func (r *request) deleteObject() error {
	done := r.remove(r.at.Key, r.at.Version)
	if version := cmp.Or(done.Version, done.MarkerVersionID); version != "" {
		r.reply.Header.Set("X-Amz-Version-Id", version)
	}
	if done.DeleteMarker {
		r.reply.Header.Set("X-Amz-Delete-Marker", "true")
	}
	return r.noContent(nil)
}

func (r *request) deleteObjects() error {
	var wanted struct {
		Object []deletion
		Quiet  bool
	}
	if err := parse(r.Body, &wanted); err != nil {
		return err
	}
	if len(wanted.Object) == 0 || len(wanted.Object) > 1000 {
		return malformedXML()
	}
	var result struct{ Deleted []deletion }
	for _, o := range wanted.Object {
		if done := r.remove(o.Key, o.Version); !wanted.Quiet {
			result.Deleted = append(result.Deleted, done)
		}
	}
	return r.send("DeleteResult", result)
}
