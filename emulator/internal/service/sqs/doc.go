// Package sqs emulates SQS: queues, their attributes and tags, and messages. ReceiveMessage never
// waits, whatever wait it is asked for. Start at [Service].
package sqs
