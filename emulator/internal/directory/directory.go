package directory

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/s3"
	"github.com/cfn-parity/cfn-parity/emulator/internal/transform"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

const maxAccounts = 10_000

// Config is what all accounts have in common. Its members are those of emulator.Options.
type Config struct {
	Seed             uint64
	Pace             time.Duration
	Shuffle          bool
	PageSize         int
	StrictReferences bool
	Faults           *fault.Set
	Outside          transform.Outside
}

// Directory is every account. It is safe for concurrent use, and never holds its own lock while it
// waits for an account's.
type Directory struct {
	config Config

	mu       sync.Mutex
	accounts map[string]*Account
	// storage is the S3 space that all accounts share.
	storage *s3.Space
}

// New returns a Directory with no accounts.
func New(config Config) *Directory {
	return &Directory{config: config, accounts: map[string]*Account{}, storage: new(s3.Space)}
}

// Account returns an account, which it makes if need be.
func (d *Directory) Account(id string) (*Account, error) { return d.account(id, nil) }

// account refuses the work of an account that a Reset has forgotten, which would litter the new state.
func (d *Directory) account(id string, asking *Account) (*Account, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if asking != nil && d.accounts[asking.id] != asking {
		return nil, errors.New("the emulator was reset")
	}
	if d.accounts[id] == nil {
		if len(d.accounts) >= maxAccounts {
			return nil, apierr.New("LimitExceededException", "The emulator holds at most %d accounts", maxAccounts)
		}
		a := newAccount(id, d.config, d.storage)
		a.others = func(other string) (*Account, error) { return d.account(other, a) }
		d.accounts[id] = a
	}
	return d.accounts[id], nil
}

// Visit works on a region, with its account locked and up to date, if that region has been used.
func (d *Directory) Visit(account, region string, work func(*Region)) {
	d.mu.Lock()
	a := d.accounts[account]
	d.mu.Unlock()
	if a == nil {
		return
	}
	a.with(func() {
		if r := a.regions[region]; r != nil {
			work(r)
		}
	})
}

// Each is Visit for every region that has been used, in order.
func (d *Directory) Each(work func(*Region)) {
	d.mu.Lock()
	accounts := maps.Clone(d.accounts)
	d.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(accounts)) {
		a := accounts[id]
		a.with(func() {
			for _, name := range slices.Sorted(maps.Keys(a.regions)) {
				work(a.regions[name])
			}
		})
	}
}

// Reset forgets every account. It does not wait for one that is busy.
func (d *Directory) Reset() {
	d.mu.Lock()
	accounts := d.accounts
	d.accounts, d.storage = map[string]*Account{}, new(s3.Space)
	d.mu.Unlock()
	for _, a := range accounts {
		a.abandon()
	}
}
