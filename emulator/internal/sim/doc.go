// Package sim runs overlapping work in virtual time, one task at a time and the same way on every
// run. Start at Scheduler.
//
// Tasks are coroutines, so a stack operation reads as ordinary sequential code and needs no locks.
// Nothing runs in the background: work advances only inside Run. What may be slow leaves by CallOut.
package sim
