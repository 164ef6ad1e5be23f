package process

import (
	"bufio"
	"fmt"
	"testing"
	"time"
)

// A C++ player plays in forks, while the process that was first seen only waits.
func TestGaugeCountsAForkThatStartsBetweenTwoReadings(t *testing.T) {
	// The subshell works until the system has counted five ticks of 10 ms for it.
	p, err := Start(shell(`echo ready; read go
		(until read stat </proc/self/stat; set -- $stat; [ $((${14} + ${15})) -ge 5 ]; do :; done
		echo worked; read end)
		exit`))
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	lines := bufio.NewScanner(p.Stdout)
	lines.Scan()
	cpu := p.Gauge().Read(false).CPU
	fmt.Fprintln(p.Stdin)
	lines.Scan()
	if cpu += p.Gauge().Read(false).CPU; cpu < 50*time.Millisecond {
		t.Errorf("the gauge shows %v, after %q", cpu, lines.Text())
	}
}
