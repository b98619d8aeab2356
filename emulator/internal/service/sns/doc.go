// Package sns emulates SNS: topics and subscriptions. What is published reaches only the SQS queues
// of the same region; nothing leaves the emulator. Start at [Service].
package sns
