// Package process runs other people's programs so that their faults stay with
// them: their output is bounded, their memory is watched, and they end, with
// all that they started, when told to or when this process dies.
//
// On Unix each program runs under a keeper, a second copy of this executable
// that the package's init function diverts before main. The keeper holds one
// end of a pipe and ends the program when the other end closes, which even
// SIGKILL brings about. On Linux it also adopts the program's orphans, so that
// no descendant escapes by leaving the process group. On Windows a job object
// does the same work.
//
// A program has the user's rights unless its [Command] has a [Sandbox]. Then a
// stage between the keeper and the program applies Landlock.
//
// Not every bad end is the program's doing. [ErrMachine] marks the machine's faults, and
// [Exit.Doubt] the ends that an interruption may explain.
//
// [Start] takes a [Command] and returns a [Process] to talk to. [Run] runs a command to its end.
// Either way, an [Exit] says how the program ended.
package process
