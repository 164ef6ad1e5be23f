// Package store writes all the files that tourney leaves behind, in such a way
// that no work is lost: neither the user's nor that of an earlier command.
//
//   - [Write] replaces a file at one stroke, so a crash never leaves half of one.
//   - [Check] refuses an [Output] that would replace an input or a file of another kind.
//   - A [Journal] keeps finished work line by line, so that a command can resume it.
//   - A [Log] is a result that grows line by line, such as a transcript of games.
//   - A [File] is the result file of a long command, with its lock and its journal.
//   - A [Folder] is a folder of results, which remembers the files that it wrote.
//
// A file that is in the way, and may hold somebody's work, is never deleted. It
// is set aside under a numbered name, and the user gets a note.
package store
