// Package catalogue says what a suite holds: each scenario's behaviour and
// evidence, and what the suite does and does not reach. Facts and requests are
// known only by playing a scenario, so [Catalogue.Inspect] plays them all on an
// emulator. Start at [New].
package catalogue
