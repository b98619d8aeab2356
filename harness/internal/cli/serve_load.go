package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/terminal"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// loaded is what a scenario has left in an emulator.
type loaded struct {
	region string
	stacks []types.Stack
	faults []scenariofile.Injected
}

// keepAll is the keeper of a play whose end state is the point.
type keepAll struct{}

func (keepAll) Before(context.Context, transcript.Call) error { return nil }
func (keepAll) After(transcript.Call)                         {}
func (keepAll) CleanUp(context.Context) error                 { return nil }

// loadScenario plays a file. If only a check differs the state is still of use, so that is a warning.
func loadScenario(ctx context.Context, warnings io.Writer, emulator http.Handler, path, region string) (state loaded, err error) {
	file, err := scenariofile.Read(path)
	if err = cmp.Or(err, vetRegion(region)); err != nil {
		return state, err
	}
	definition := file.Definition()
	if definition.Unsupported != "" {
		return state, fmt.Errorf("%s: %s", path, definition.Unsupported)
	}
	t, err := target.Embedded(ctx, emulator, target.Options{Region: region})
	if err != nil {
		return state, err
	}
	defer t.Close()
	player := play.Player{Target: t, NewKeeper: func(*transcript.Transcript) play.Keeper { return keepAll{} }}
	attempt := player.Play(ctx, file.Name, func(p *play.Play) { state.faults = file.Leave(p) })
	played := &attempt.Result
	if _, err := definition.Own.Compare(attempt.Transcript, nil, played); err != nil || ctx.Err() != nil {
		return state, cmp.Or(ctx.Err(), err)
	}
	played.Differences = slices.DeleteFunc(played.Differences, func(d result.Difference) bool { return d.Kind == result.StaleSnapshot })
	if len(played.Differences) > 0 {
		played.Name, played.Outcome = file.Name, result.Diverged
		fmt.Fprintln(warnings, terminal.Describe(played))
		if attempt.Transcript.Stopped {
			fmt.Fprintf(warnings, "%s did not reach its end, so there is nothing to serve.\n", path)
			return state, errFailed
		}
		fmt.Fprintf(warnings, "warning: the state that is served differs, as above, from what %s expects.\n", path)
	}
	state.region = t.Identity.Region
	for pages := cloudformation.NewDescribeStacksPaginator(cloudformation.NewFromConfig(t.Config), &cloudformation.DescribeStacksInput{}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return state, err
		}
		state.stacks = append(state.stacks, page.Stacks...)
	}
	return state, nil
}

func (l loaded) describe(out io.Writer, url string) {
	if l.region == "" {
		return
	}
	fmt.Fprintf(out, "\nStacks in %s:\n", l.region)
	for _, s := range slices.Backward(l.stacks) {
		fmt.Fprintf(out, "  %s  %s\n", aws.ToString(s.StackName), s.StackStatus)
	}
	for _, f := range l.faults {
		if !f.StandIns {
			fmt.Fprintf(out, "\nStill failing: the %s of %s: %s\n  Once you would have mended that: curl -X DELETE %s/_parity/faults/%s\n",
				cmp.Or(string(f.Action), "work"), readable.Text(cmp.Or(f.LogicalID, f.Type, "every resource")), readable.Clip(readable.Text(f.Message), 160), url, f.ID)
		}
	}
	fmt.Fprintf(out, "\nPoint your tools at it:\n  export AWS_ENDPOINT_URL=%s AWS_REGION=%s AWS_DEFAULT_REGION=%[2]s AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test\n", url, l.region)
}
