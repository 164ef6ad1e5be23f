// Package runner carries out a run for a referee: it schedules the work of
// all entrants on one set of workers, times each call against its budget,
// keeps the journal, and fills in what every run record has. It knows nothing
// of secrets or grids, only of numbered items.
//
// A referee describes the run in a record and passes it to [New]. Then
// [Run.Play] starts a [Heat] for each entrant and round, to which the referee
// adds tasks:
//
//	err = run.Play(ctx, func(h *runner.Heat) {
//		h.Go(runner.Task{
//			Run: func(w *runner.Worker) error {
//				took, err := w.Call("the check", check)
//				if err == nil {
//					h.Solve(rank, item, runner.Outcome{Score: 1}, took, took)
//				}
//				return err
//			},
//			Failed: func(f *runner.Fault) { h.Lose(rank, f.Failure(), item) },
//		})
//	})
//
// A call runs on its task's goroutine and costs two readings of the clock.
// The worker that started the task watches it, and leaves the goroutine
// behind if a call does not come back.
package runner
