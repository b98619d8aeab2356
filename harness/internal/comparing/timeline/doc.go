// Package timeline sets the events that a check expected beside those that came, and
// marks what differs. It asks the check's own matcher which events fit, so it marks
// nothing that the check allows. Start at [Check.Timelines]; reports call [Of].
package timeline
