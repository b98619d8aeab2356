package custom

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// The types of request.
const (
	Create = "Create"
	Update = "Update"
	Delete = "Delete"
)

const (
	// ResponsePath begins the path of a ResponseURL. On AWS it is a bucket's name.
	ResponsePath = "/cloudformation-custom-resource-response/"
	// Subject is that of a request that is published to a topic.
	Subject = "AWS CloudFormation custom resource request"

	maxTimeout = 3600
	signature  = "X-Amz-Signature"
)

// Request is what a custom resource's handler is sent.
type Request struct {
	RequestType           string
	ServiceToken          string
	ResponseURL           string
	StackID               string `json:"StackId"`
	RequestID             string `json:"RequestId"`
	LogicalID             string `json:"LogicalResourceId"`
	PhysicalID            string `json:"PhysicalResourceId,omitempty"`
	ResourceType          string
	ResourceProperties    provider.Properties
	OldResourceProperties provider.Properties `json:",omitempty"`
}

// JSON is the request as it is sent.
func (r Request) JSON() []byte { return []byte(template.JSON(r)) }

// Key names the object that the response is put to.
func (r Request) Key() string { return r.StackID + "|" + r.LogicalID + "|" + r.RequestID }

// ResponseURL is where the response with that key goes. Its signature is no secret: it is there so
// that a handler which drops the query fails here as it does on AWS.
func ResponseURL(endpoint, key string) string {
	return endpoint + ResponsePath + strings.Replace(url.QueryEscape(key), "%2F", "/", 2) + "?" + signature + "=" + sign(key)
}

// KeyOf reads a ResponseURL. It reports false if the signature does not fit.
func KeyOf(address *url.URL) (key, stackID string, signed bool) {
	key = strings.TrimPrefix(address.Path, ResponsePath)
	stackID, _, _ = strings.Cut(key, "|")
	return key, stackID, address.Query().Get(signature) == sign(key)
}

func sign(key string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(key))) }

// Timeout reads a resource's ServiceTimeout.
func Timeout(properties provider.Properties) (time.Duration, error) {
	if !properties.Has("ServiceTimeout") {
		return maxTimeout * time.Second, nil
	}
	seconds, err := strconv.Atoi(properties.Text("ServiceTimeout"))
	if err != nil || seconds < 1 || seconds > maxTimeout {
		return 0, fmt.Errorf("ServiceTimeout must be an integer between 1 and %d", maxTimeout)
	}
	return time.Duration(seconds) * time.Second, nil
}

// TimedOut is the failure of a request that got no response.
func (r Request) TimedOut() error {
	return fmt.Errorf("CloudFormation did not receive a response from your Custom Resource. Please check your logs for requestId [%s]. "+
		"If you are using the Python cfn-response module, you may need to update your Lambda function code so that "+
		"CloudFormation can attach the updated version.", r.RequestID)
}
