//go:build !linux

package process

import (
	"os"
	"time"

	"github.com/tourney/tourney/internal/process/owntime"
)

// threads stands for a program's threads, which only Linux shows.
type threads struct{}

func (*tree) threads() threads { return threads{} }

func (threads) read() (time.Duration, owntime.Reading) { return 0, owntime.Reading{Asleep: true} }

func hasData(*os.File) bool { return false }
func hasRoom(*os.File) bool { return false }
