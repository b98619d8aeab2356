package emulator_test

import (
	"fmt"
	"net/url"
	"runtime"
	"testing"

	"github.com/cfn-parity/cfn-parity/emulator"
)

// lifeOfStacks creates, updates and deletes stacks that all exist at once.
func lifeOfStacks(b *testing.B, stacks, resources int) {
	first, second := url.QueryEscape(*topics(resources, "one")), url.QueryEscape(*topics(resources, "two"))
	for b.Loop() {
		c := newCaller(b, emulator.New(emulator.Options{}))
		for i := range stacks {
			c.post("CreateStack", fmt.Sprint("s", i), first, "")
		}
		for i := range stacks {
			c.post("UpdateStack", fmt.Sprint("s", i), second, "")
			c.post("DescribeStacks", fmt.Sprint("s", i), "", "UPDATE_COMPLETE")
		}
		for i := range stacks {
			c.post("DeleteStack", fmt.Sprint("s", i), "", "")
		}
	}
}

func BenchmarkTenTimesResourcesInAStack(b *testing.B) {
	for _, n := range []int{50, 500} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { lifeOfStacks(b, 1, n) })
	}
}

func BenchmarkTenTimesStacks(b *testing.B) {
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { lifeOfStacks(b, n, 3) })
	}
}

// BenchmarkChurn reports the live heap along 100,000 cycles of create and delete.
func BenchmarkChurn(b *testing.B) {
	template := url.QueryEscape(*topics(3, "one"))
	for b.Loop() {
		c := newCaller(b, emulator.New(emulator.Options{}))
		for cycle := 1; cycle <= 100_000; cycle++ {
			c.post("CreateStack", fmt.Sprint("s", cycle), template, "")
			c.post("DeleteStack", fmt.Sprint("s", cycle), "", "")
			if cycle == 2000 || cycle%50_000 == 0 {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				b.ReportMetric(float64(stats.HeapAlloc)/(1<<20), fmt.Sprint("MiB@", cycle))
			}
		}
		runtime.KeepAlive(c)
	}
}
