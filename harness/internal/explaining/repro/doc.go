// Package repro turns a scenario's calls into templates and a script of AWS CLI
// commands, which shows its differences to someone who lacks this tool. Start
// at [Files].
package repro
