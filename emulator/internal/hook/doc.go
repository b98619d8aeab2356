// Package hook finds the CloudFormation Hooks that are switched on in a region. The emulator cannot
// run one, so work that a hook would govern gets a 501. Start at [Active].
package hook
