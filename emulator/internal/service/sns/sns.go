package sns

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/sqs"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Service is SNS in one region of one account.
type Service struct {
	env    *cloud.Env
	queues *sqs.Service
	// Both maps are by ARN.
	topics        map[string]*topic
	subscriptions map[string]*subscription
}

// New returns an SNS with no topics, which delivers to queues.
func New(env *cloud.Env, queues *sqs.Service) *Service {
	return &Service{env: env, queues: queues, topics: map[string]*topic{}, subscriptions: map[string]*subscription{}}
}

var operations = sync.OnceValue(func() *wire.Service[*Service] {
	return wire.NewQueryService("http://sns.amazonaws.com/doc/2010-03-31/",
		wire.Op("CreateTopic", (*Service).CreateTopic),
		wire.Op("DeleteTopic", (*Service).DeleteTopic),
		wire.Op("ListTopics", (*Service).listTopics),
		wire.Op("GetTopicAttributes", (*Service).GetTopicAttributes),
		wire.Op("SetTopicAttributes", (*Service).setTopicAttributes),
		wire.Op("GetDataProtectionPolicy", (*Service).getDataProtectionPolicy),
		wire.Op("PutDataProtectionPolicy", (*Service).PutDataProtectionPolicy),
		wire.Op("TagResource", (*Service).tagResource),
		wire.Op("UntagResource", (*Service).untagResource),
		wire.Op("ListTagsForResource", (*Service).listTagsForResource),
		wire.Op("Subscribe", (*Service).Subscribe),
		wire.Op("Unsubscribe", (*Service).Unsubscribe),
		wire.Op("ListSubscriptions", (*Service).listSubscriptions),
		wire.Op("ListSubscriptionsByTopic", (*Service).listSubscriptionsByTopic),
		wire.Op("GetSubscriptionAttributes", (*Service).GetSubscriptionAttributes),
		wire.Op("SetSubscriptionAttributes", (*Service).setSubscriptionAttributes),
		wire.Op("Publish", (*Service).Publish),
	)
})

// Handle answers a call of the API.
func (s *Service) Handle(call *wire.Call, requestID string) wire.Reply {
	return operations().Handle(s, call, requestID)
}

func pages() paging.Rule { return paging.Rule{Size: 100, BadToken: "InvalidParameter"} }

func invalid(format string, args ...any) error {
	return apierr.New("InvalidParameter", "Invalid parameter: "+format, args...)
}

func notFound(what string) error {
	return apierr.New("NotFound", "%s does not exist", what).WithStatus(http.StatusNotFound)
}

func checkARN(member, value string) error {
	if parts := strings.Count(value, ":") + 1; parts < 6 {
		return invalid("%s Reason: An ARN must have at least 6 elements, not %d", member, parts)
	}
	return nil
}

// change sets attributes, all or none. check returns a value as it is stored; an empty one removes
// its attribute.
func change(attributes, changes map[string]string, check func(name, value string) (string, error)) error {
	checked := make(map[string]string, len(changes))
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		var err error
		if checked[name], err = check(name, changes[name]); err != nil {
			return err
		}
	}
	maps.Copy(attributes, checked)
	maps.DeleteFunc(attributes, func(_, value string) bool { return value == "" })
	return nil
}

func oneOf(name, value string, choices ...string) (string, error) {
	for _, choice := range append(choices, "") {
		if strings.EqualFold(choice, value) {
			return choice, nil
		}
	}
	return "", invalid("Attributes Reason: %s: Invalid value [%s]. Must be %s.", name, value, strings.Join(choices, " or "))
}

// jsonObject checks an attribute that holds a JSON object. An empty object removes it.
func jsonObject(name, value string) (string, error) {
	var object map[string]json.RawMessage
	if value != "" && json.Unmarshal([]byte(value), &object) != nil {
		return "", invalid("%s: failed to parse JSON.", name)
	}
	if len(object) == 0 {
		return "", nil
	}
	return value, nil
}
