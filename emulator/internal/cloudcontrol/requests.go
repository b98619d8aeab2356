package cloudcontrol

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/cloudcontrol"
	"github.com/aws/aws-sdk-go-v2/service/cloudcontrol/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

const (
	clientTokenLasts = 36 * time.Hour
	// AWS remembers a request for seven days. The count keeps memory level under constant churn.
	requestLasts = 7 * 24 * time.Hour
	maxRequests  = 10_000
)

// request is one create, update or delete.
type request struct {
	types.ProgressEvent
	resource    provider.Key
	clientToken string
	// digest tells a repeated call from another one with the same client token.
	digest  [sha256.Size]byte
	started time.Time
	// sortKey sorts the newest first.
	sortKey string
}

func (r *request) cancelled() bool { return r.OperationStatus == types.OperationStatusCancelInProgress }

// requests are those that a region remembers. The zero value has none.
type requests struct {
	all                    []*request // oldest first
	made                   int
	byToken, byClientToken map[string]*request
	// busy holds those that are under way, by their resource.
	busy map[provider.Key]*request
}

func (rs *requests) add(r *request) {
	if rs.byToken == nil {
		rs.byToken, rs.byClientToken, rs.busy = map[string]*request{}, map[string]*request{}, map[provider.Key]*request{}
	}
	rs.made++
	r.sortKey = fmt.Sprintf("%019d", math.MaxInt-rs.made)
	rs.all, rs.byToken[*r.RequestToken] = append(rs.all, r), r
	if r.clientToken != "" {
		rs.byClientToken[r.clientToken] = r
	}
	if r.resource.ID != "" {
		rs.busy[r.resource] = r
	}
	rs.expire(r.started)
}

func (rs *requests) expire(now time.Time) {
	for len(rs.all) > maxRequests || len(rs.all) > 0 && now.Sub(rs.all[0].started) > requestLasts {
		oldest := rs.all[0]
		delete(rs.byToken, *oldest.RequestToken)
		if rs.byClientToken[oldest.clientToken] == oldest {
			delete(rs.byClientToken, oldest.clientToken)
		}
		rs.all[0], rs.all = nil, rs.all[1:]
	}
}

func (rs *requests) withClientToken(token string, now time.Time) *request {
	if r := rs.byClientToken[token]; r != nil && now.Sub(r.started) <= clientTokenLasts {
		return r
	}
	return nil
}

func (a *API) request(token string) (*request, error) {
	a.requests.expire(a.Scheduler.Now())
	if r := a.requests.byToken[token]; r != nil {
		return r, nil
	}
	return nil, apierr.New("RequestTokenNotFoundException", "Request with token %s was not found", token)
}

func (a *API) getResourceRequestStatus(in *sdk.GetResourceRequestStatusInput) (*sdk.GetResourceRequestStatusOutput, error) {
	r, err := a.request(*in.RequestToken)
	if err != nil {
		return nil, err
	}
	return &sdk.GetResourceRequestStatusOutput{ProgressEvent: &r.ProgressEvent}, nil
}

func (a *API) cancelResourceRequest(in *sdk.CancelResourceRequestInput) (*sdk.CancelResourceRequestOutput, error) {
	r, err := a.request(*in.RequestToken)
	if err != nil {
		return nil, err
	}
	if r.OperationStatus != types.OperationStatusInProgress {
		return nil, apierr.New("ConcurrentModificationException", "Request %s cannot be canceled in status %s", *r.RequestToken, r.OperationStatus)
	}
	r.OperationStatus = types.OperationStatusCancelInProgress
	a.changed.Raise()
	return &sdk.CancelResourceRequestOutput{ProgressEvent: &r.ProgressEvent}, nil
}

func (a *API) listResourceRequests(in *sdk.ListResourceRequestsInput) (*sdk.ListResourceRequestsOutput, error) {
	a.requests.expire(a.Scheduler.Now())
	var filter types.ResourceRequestStatusFilter
	if in.ResourceRequestStatusFilter != nil {
		filter = *in.ResourceRequestStatusFilter
	}
	listed := map[string]types.ProgressEvent{}
	for _, r := range a.requests.all {
		if passesFilter(filter.Operations, r.Operation) && passesFilter(filter.OperationStatuses, r.OperationStatus) {
			listed[r.sortKey] = r.ProgressEvent
		}
	}
	page, next, err := paging.Page(a.Env, pages(), paging.Request{Token: in.NextToken, Limit: in.MaxResults}, listed, nil)
	return &sdk.ListResourceRequestsOutput{ResourceRequestStatusSummaries: page, NextToken: next}, err
}

func passesFilter[T comparable](filter []T, value T) bool {
	return len(filter) == 0 || slices.Contains(filter, value)
}
