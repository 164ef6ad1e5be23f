// Package runner carries out a run for a referee: it schedules the work of
// all entrants on one set of workers, times each call against its budget,
// and keeps the journal. It knows nothing of secrets, grids or rules: it gets
// numbered items, and an identity that it does not look into.
//
// [Run.Play] starts a [Heat] for each entrant and round, to which the referee
// adds tasks:
//
//	finished, err := run.Play(ctx, func(h *runner.Heat) {
//		h.Go(runner.Task{
//			Run: func(w *runner.Worker) error {
//				took, err := w.Call("the check", check)
//				if err == nil {
//					h.Solve(rank, item, runner.Outcome{Score: 1}, took, runner.Call{Took: took})
//				}
//				return err
//			},
//			Failed: func(f *runner.Failure) {
//				h.Lose(runner.Loss{Failure: f.Failure, Rank: rank, Items: []int{item}})
//			},
//		})
//	})
//
// A call runs on its task's goroutine, so that a short one costs next to nothing.
// The worker that started the task watches it, and leaves the goroutine
// behind if a call does not come back.
package runner
